<!-- @component One event's screen, from its entries to its prizes. -->
<script lang="ts">
  import { go } from "../../app/route.svelte";
  import Button from "../../components/Button.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Page from "../../components/Page.svelte";
  import { events as t } from "../../strings/events";
  import About from "./About.svelte";
  import Building from "./Building.svelte";
  import { followed, isOver } from "./event";
  import Now from "./Now.svelte";
  import Rounds from "./Rounds.svelte";
  import Standings from "./Standings.svelte";
  import Tools from "./Tools.svelte";

  const { id }: { id: string } = $props();
  const event = followed(() => id);
  const view = $derived(event.value);
  /** The pool, for as long as the player has a deck to bring from it. */
  const pool = $derived(view?.summary.part.kind === "entered" && !isOver(view.summary) ? view.pool : null);
  const mustBuild = $derived(
    view?.summary.stage === "building" && view.standings.some(({ player, ready }) => player.me && !ready),
  );
  let building = $derived(mustBuild);
</script>

{#if view && pool && building}
  <Building event={view} {pool} {mustBuild} onleave={() => (building = false)} />
{:else}
  <Page screen="event" title={view?.summary.name ?? t.title}>
    {#snippet tools()}
      {#if view}<Tools event={view} />{/if}
      <Button icon="back" onclick={() => go({ screen: "club", tab: "events" })}>{t.back}</Button>
    {/snippet}
    <Loaded query={event}>
      {#snippet children(event)}
        <Now {event}>
          {#if pool && !event.summary.my_table}
            <Button kind={mustBuild ? "primary" : "plain"} icon="deck" onclick={() => (building = true)}>
              {mustBuild ? t.summons.build : t.deck.edit}
            </Button>
          {/if}
        </Now>
        <div class="sides">
          {#if event.rounds.length > 0 || event.summary.stage === "drafting"}<Rounds {event} />
          {:else}<section class="panel stack scroll" aria-label={t.terms}><About {event} /></section>{/if}
          <Standings {event} />
        </div>
      {/snippet}
    </Loaded>
  </Page>
{/if}

<style>
  .sides {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    gap: 12px;
    min-height: 0;
  }
</style>
