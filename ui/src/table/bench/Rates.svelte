<script lang="ts">
  import type { WinRate } from "../../api";
  import Meter from "../../components/Meter.svelte";
  import { bench } from "../../strings/bench";

  const { title, rates }: { title: string; rates: WinRate[] } = $props();
  const t = bench.simulation;
</script>

<table class="small">
  <caption class="eyebrow">{title}</caption>
  <tbody>
    {#each rates as { name, wins, draws, games } (name)}
      <tr>
        <th scope="row" class="clip">{name}</th>
        <td><Meter label={name} value={wins} max={games} /></td>
        <td class="figure">
          <strong>{t.rate(wins, games)}</strong> <span class="muted">{t.of(games, draws)}</span>
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    table-layout: fixed;
  }
  caption,
  th {
    text-align: left;
  }
  .figure {
    white-space: nowrap;
    width: 13rem;
    text-align: right;
  }
</style>
