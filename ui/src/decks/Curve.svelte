<!-- @component How many of the deck's cards there are at each cost. -->
<script lang="ts">
  import { decks } from "../strings/decks";
  import { type Row, size } from "./rows";

  const LAST = 8;

  const { rows, column }: { rows: Row[]; column: string | null } = $props();
  const t = decks.editor;
  const bars = $derived(
    Array.from({ length: LAST + 1 }, (_, cost) => ({
      label: cost === LAST ? `${cost}+` : `${cost}`,
      cards: size(
        rows.filter(({ face }) => Math.min(LAST, parseInt(face.values[column ?? ""] ?? "")) === cost),
      ),
    })),
  );
  const tallest = $derived(Math.max(3, ...bars.map(({ cards }) => cards)));
</script>

{#if column}
  <div
    class="curve"
    role="img"
    aria-label={t.curve(
      column,
      bars.map(({ label, cards }) => t.bar(label, cards)),
    )}
    title={column}
  >
    {#each bars as { label, cards } (label)}
      <div>
        <strong>{cards || ""}</strong>
        <span class="bar" style:--share={cards / tallest}></span>
        <span class="muted">{label}</span>
      </div>
    {/each}
  </div>
{/if}

<style>
  .curve {
    --reach: clamp(24px, 5vh, 56px);
    display: flex;
    flex: none;
    gap: 4px;
    height: calc(var(--reach) + 34px);
    font-size: 0.75rem;
    line-height: 16px;
    text-align: center;
  }
  .curve div {
    display: flex;
    flex: 1;
    flex-direction: column;
    justify-content: flex-end;
  }
  .bar {
    flex: none;
    height: calc(var(--share) * var(--reach) + 2px);
    border-bottom: 2px solid var(--line-strong);
    border-radius: 3px 3px 0 0;
    background: var(--brass);
    transition: height var(--quick);
  }
</style>
