<!-- @component The player's own events, and the others that the club lists. -->
<script lang="ts">
  import type { EventSummary } from "../../api";
  import { openDialog } from "../../app/dialogs.svelte";
  import { session } from "../../app/session.svelte";
  import Button from "../../components/Button.svelte";
  import Empty from "../../components/Empty.svelte";
  import Notice from "../../components/Notice.svelte";
  import { club } from "../../strings/club";
  import { events as t } from "../../strings/events";
  import { clubBoard } from "../board";
  import ByTicket from "./ByTicket.svelte";
  import { isOver } from "./event";
  import Organise from "./Organise.svelte";
  import Poster from "./Poster.svelte";

  const { atClub }: { atClub: boolean } = $props();
  const { events } = session();
  const board = clubBoard(() => atClub);
  const mine = $derived(events.value ?? []);
  const others = $derived(
    board.value?.events.filter(({ id }) => !mine.some((event) => event.id === id)) ?? [],
  );
  const failure = $derived(events.error ?? board.error);
</script>

{#snippet group(title: string, summaries: EventSummary[], isFollowed: boolean)}
  {#if summaries.length > 0}
    <h3 class="eyebrow">{title}</h3>
    <ul class="stack" aria-label={title}>
      {#each summaries as summary (summary.id)}<Poster {summary} {isFollowed} />{/each}
    </ul>
  {/if}
{/snippet}

<div class="row" data-screen="club-events">
  <h2 class="grow">{club.tabs.events}</h2>
  <Button icon="link" onclick={() => openDialog(ByTicket, {})}>{t.ticket.open}</Button>
  <Button kind="primary" icon="add" onclick={() => openDialog(Organise, {})}>{t.setup.open}</Button>
</div>
{#if failure}<Notice tone="warn">{failure}</Notice>{/if}
{#if mine.length + others.length > 0}
  <div class="groups stack scroll">
    {@render group(
      t.mine,
      mine.filter((event) => !isOver(event)),
      true,
    )}
    {@render group(t.atClub, others, false)}
    {@render group(t.past, mine.filter(isOver), true)}
  </div>
{:else if events.value && board.value}
  <Empty icon="event" {...t.none} />
{/if}

<style>
  .groups {
    --gap: 8px;
    margin: -6px;
    padding: 6px;
  }
</style>
