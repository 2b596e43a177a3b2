<!-- @component Cards that change hands, each a way into its own history. -->
<script lang="ts">
  import type { CardView } from "../api";
  import Card from "../card/Card.svelte";
  import TrustMark from "../components/TrustMark.svelte";
  import { showHistory } from "../provenance/show";
  import { common } from "../strings/common";
  import { trades as t } from "../strings/trades";

  const { title, cards }: { title: string; cards: CardView[] } = $props();
</script>

<section class="hand stack">
  <h3>{cards.length > 1 ? `${title} · ${common.cards(cards.length)}` : title}</h3>
  <div class={["cards", { many: cards.length > 1 }]}>
    {#each cards as { id, face, issuer, serial } (id)}
      <button title={t.historyOf(face.name)} onclick={() => showHistory(id)}>
        <Card {face} /><TrustMark {issuer} />
        <span class="muted small">{common.serial(serial)}</span>
      </button>
    {:else}
      <p class="muted">{t.nothing}</p>
    {/each}
  </div>
</section>

<style>
  .hand {
    --gap: 8px;
    flex: 1;
    padding: 10px 12px 6px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    text-align: center;
  }
  .cards {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 8px;
  }
  button {
    position: relative;
    width: var(--card-width, clamp(130px, 54vh - 212px, 300px));
    text-align: center;
  }
  .many button {
    width: var(--card-width, clamp(130px, 20vh, 200px));
  }
</style>
