<!-- @component The games to choose from, the tables that are open, and the matches that are kept. -->
<script lang="ts">
  import { call, type MatchView, type ReplayInfo } from "../../api";
  import { chooseFile } from "../../api/files";
  import { query } from "../../api/query.svelte";
  import { openDialog } from "../../app/dialogs.svelte";
  import Button from "../../components/Button.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import Door from "../../solo/Door.svelte";
  import { hasDoor, offerLessonsBefore } from "../../solo/offering";
  import { common } from "../../strings/common";
  import { drafts } from "../../strings/drafts";
  import { play as t } from "../../strings/play";
  import { table } from "../../strings/table";
  import DraftSetup from "../draft/DraftSetup.svelte";
  import { type Plans, practice, richestGames } from "../plans";
  import Pools from "../pools/Pools.svelte";
  import GameBox from "./GameBox.svelte";
  import Join from "./Join.svelte";
  import Kept from "./Kept.svelte";
  import Setup from "./Setup.svelte";

  interface Props {
    inviting: boolean;
    onopen: (plans: Plans) => Promise<unknown>;
    onenter: (match: MatchView) => void;
    onwatch: (replay: ReplayInfo, id?: string) => void;
  }

  const { inviting, onopen, onenter, onwatch }: Props = $props();
  const games = query(async () => {
    const [games, halls] = await Promise.all([richestGames(), call("solo_halls")]);
    return { halls, games };
  });
  const tables = query(() => call("open_tables"), ["match"]);

  async function openReplay() {
    const path = await chooseFile(table.replay.file, common.anyFile);
    if (path) onwatch(await call("open_replay_file", { path }));
  }
</script>

<Page screen="play" title={t.title}>
  {#snippet tools()}
    <Button icon="open" onclick={openReplay}>{t.kept.open}</Button>
    <Button icon="booster" onclick={() => openDialog(DraftSetup, {})}>{drafts.open}</Button>
    <Button icon="link" onclick={() => openDialog(Join, { onenter })}>{t.join.open}</Button>
  {/snippet}
  {#if inviting}<Notice>{t.inviting}</Notice>{/if}
  {#each tables.value ?? [] as match (match.id)}
    {const ended = $derived(!!match.play?.table.outcome)}
    <Notice>
      {const words = $derived(match.draft ? t.draft : t)}
      {(ended ? words.ended : match.stage.kind === "closed" ? words.brokeUp : words.atTable)(
        match.draft?.set ?? match.game.name,
      )}
      {#if match.play?.table.actions.length || match.play?.table.series?.sideboarding}<strong>
          {table.orders.yourMove}
        </strong>{/if}
      {#snippet actions()}<Button kind="primary" size="small" onclick={() => onenter(match)}>
          {ended && !match.draft ? table.result.show : t.back}
        </Button>{/snippet}
    </Notice>
  {/each}
  <div class="lobby">
    <Loaded query={games}>
      {#snippet children({ games, halls })}
        <ul class="scroll" aria-label={t.games}>
          {#each halls.filter(hasDoor) as hall (hall.game.id)}<Door {hall} />{/each}
          {#each games as game (game.id)}
            <GameBox
              {game}
              onpractise={async () =>
                game.takes_a_set
                  ? openDialog(Setup, { game, alone: true, onopen })
                  : offerLessonsBefore(game.id, () => onopen(practice(game)))}
              onhost={() => openDialog(Setup, { game, onopen })}
            />
          {/each}
        </ul>
      {/snippet}
    </Loaded>
    <div class="mine stack">
      <Pools />
      <Kept {onenter} {onwatch} />
    </div>
  </div>
</Page>

<style>
  .lobby {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(240px, 23vw, 360px);
    gap: 14px;
    min-height: 0;
  }
  .mine {
    min-height: 0;
  }
  ul {
    display: grid;
    grid-auto-rows: max-content;
    grid-template-columns: repeat(auto-fill, minmax(max(220px, 28%), 1fr));
    gap: 12px;
  }
</style>
