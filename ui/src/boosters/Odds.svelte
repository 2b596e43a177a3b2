<script lang="ts">
  import type { SlotOdds } from "../api";
  import Meter from "../components/Meter.svelte";
  import { boosters } from "../strings/boosters";

  const { slots }: { slots: SlotOdds[] } = $props();
  const t = boosters.odds;
</script>

{#each slots as { count, weights }, slot (slot)}
  {const total = $derived(weights.reduce((sum, { weight }) => sum + weight, 0))}
  {const before = $derived(slots.slice(0, slot).reduce((sum, { count }) => sum + count, 0))}
  <h3 class="eyebrow">{t.slot(before + 1, before + count)}</h3>
  {#each weights.toSorted((a, b) => b.weight - a.weight) as { rarity, weight }, place (place)}
    <div class="chance">
      <span class="clip">{rarity}</span>
      <Meter label={rarity} value={weight} max={total} />
      <strong>{t.chance(weight / total)}</strong>
    </div>
  {/each}
{/each}
<p class="muted">{t.fair}</p>

<style>
  .chance {
    margin-top: -6px;
    display: grid;
    grid-template-columns: 110px 1fr 60px;
    align-items: center;
    gap: 10px;
    text-transform: capitalize;
  }
  strong {
    text-align: right;
  }
</style>
