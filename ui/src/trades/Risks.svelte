<script lang="ts">
  import type { TradeRisks } from "../api";
  import Notice from "../components/Notice.svelte";

  const { risks }: { risks: TradeRisks } = $props();
</script>

{#if risks.obstacle}<Notice tone="bad">{risks.obstacle}</Notice>{/if}
{#each risks.warnings as warning, place (place)}<Notice tone="warn">{warning}</Notice>{/each}
{#each risks.notes as note, place (place)}<p class="muted small">{note}</p>{/each}
