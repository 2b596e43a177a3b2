<!-- @component Builds the deck for a sealed or drafted event. -->
<script lang="ts">
  import { call, type EventView } from "../../api";
  import { query } from "../../api/query.svelte";
  import Button from "../../components/Button.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Page from "../../components/Page.svelte";
  import { common } from "../../strings/common";
  import { events } from "../../strings/events";
  import Timer from "../../table/frame/Timer.svelte";
  import Builder from "../../table/pools/Builder.svelte";
  import WithDeck from "../../table/pools/WithDeck.svelte";
  import type { Work } from "../../table/pools/work.svelte";

  interface Props {
    event: EventView;
    pool: string;
    /** The event waits to hear that this deck is ready. */
    mustBuild: boolean;
    onleave: () => void;
  }

  const { event, pool: id, mustBuild, onleave }: Props = $props();
  const t = events.deck;
  const pool = query(() => call("pool", { id }), []);

  async function finish(work: Work) {
    await work.saved();
    if (mustBuild) await call("event_deck_ready", { id: event.summary.id });
    onleave();
  }
</script>

<Page screen="event-deck" title={t.title(event.summary.name)}>
  {#snippet tools()}
    {#if event.seconds_left !== null}<span class="muted">{t.left}</span><Timer
        label={t.hint}
        of={event}
      />{/if}
    <Button icon="back" onclick={onleave}>{t.aside}</Button>
  {/snippet}
  <Loaded query={pool}>
    {#snippet children(pool)}
      <WithDeck {pool}>
        {#snippet children(work)}
          {#if pool.game.deck}
            <Builder game={pool.game.id} building={pool.building} rule={pool.game.deck} {work}>
              <Button kind="primary" disabled={!work.isLegal} onclick={() => finish(work)}>
                {mustBuild ? t.ready : common.done}
              </Button>
            </Builder>
          {/if}
        {/snippet}
      </WithDeck>
    {/snippet}
  </Loaded>
</Page>
