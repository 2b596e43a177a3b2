<script lang="ts">
  import type { SlotOdds } from "../api";
  import Meter from "../components/Meter.svelte";
  import { boosters } from "../strings/boosters";

  const { slots }: { slots: SlotOdds[] } = $props();
  const t = boosters.odds;
</script>

{#each slots as { count, weights }, slot (slot)}
  {const total = $derived(weights.reduce((sum, { weight }) => sum + weight, 0))}
  <h3>{t.slot(count)}</h3>
  {#each weights as { rarity, weight }, place (place)}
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
