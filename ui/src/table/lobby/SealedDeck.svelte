<!-- @component Builds a deck from the packs that were drawn at this table. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { type Building, call, type MatchView } from "../../api";
  import Button from "../../components/Button.svelte";
  import Page from "../../components/Page.svelte";
  import { pools } from "../../strings/drafts";
  import { play } from "../../strings/play";
  import Referee from "../frame/Referee.svelte";
  import Builder from "../pools/Builder.svelte";
  import { workOn } from "../pools/work.svelte";

  interface Props extends Building {
    match: MatchView;
    onleave: () => Promise<unknown>;
  }

  const { match, onleave, ...building }: Props = $props();
  const t = pools.builder;
  const { id } = untrack(() => match);
  const work = workOn(
    untrack(() => building.so_far),
    {
      save: (list) => call("keep_deck_so_far", { id, list }),
      judge: (list) => call("sealed_deck_problems", { id, list }),
    },
  );

  async function submit() {
    const list = work.deck;
    await work.saved();
    await call("submit_deck", { id, list });
  }
</script>

<Page screen="sealed-deck" title={t.sealed}>
  {#snippet tools()}<Referee {match} /><Button icon="leave" onclick={onleave}>
      {play.room.leave}
    </Button>{/snippet}
  {#if match.game.deck}<Builder game={match.game.id} {building} rule={match.game.deck} {work}>
      <Button kind="primary" disabled={!work.isLegal} onclick={submit}>{t.submit}</Button>
    </Builder>{/if}
</Page>
