<script lang="ts">
  import type { DeckView } from "../api";
  import Card from "../card/Card.svelte";
  import { tier } from "../collection/traits";
  import Badge from "../components/Badge.svelte";
  import { common } from "../strings/common";
  import { decks as t } from "../strings/decks";

  const { deck, onclick }: { deck: DeckView; onclick: () => void } = $props();
  const best = $derived(deck.main.toSorted((a, b) => tier(b.face) - tier(a.face)));
  const lost = $derived([...deck.main, ...deck.side].reduce((sum, row) => sum + row.lost, 0));
</script>

<button class="panel stack" {onclick}>
  <span class="fan" aria-hidden="true">
    {#each [{ place: 1, side: -1 }, { place: 2, side: 1 }, { place: 0, side: 0 }] as { place, side } (place)}
      <span style:--side={side}><Card face={best[place]?.face} /></span>
    {/each}
  </span>
  <strong class="line">{deck.name}</strong>
  <span class="facts row wrap">
    <span class="muted">{common.cards(deck.size)}</span>
    {#if lost > 0}<Badge tone="bad" icon="undo">{t.lost(lost)}</Badge>
    {:else if deck.lacking > 0}<Badge tone="warn" icon="warn">{t.lacks(deck.lacking)}</Badge>{/if}
    {#if deck.main.some(({ issuer }) => !issuer.trusted)}<Badge tone="warn" icon="untrusted">
        {common.untrusted}
      </Badge>{/if}
  </span>
</button>

<style>
  button {
    --gap: 2px;
    width: 100%;
    height: 100%;
    text-align: center;
  }
  button:hover {
    --spread: 1.2;
    border-color: var(--accent);
  }
  .fan {
    display: grid;
    place-items: center;
    width: 100%;
    margin-bottom: 16px;
  }
  .fan > span {
    grid-area: 1 / 1;
    width: 58%;
    translate: calc(var(--side) * var(--spread, 1) * 28%) 0;
    rotate: calc(var(--side) * var(--spread, 1) * 9deg);
    transition:
      translate var(--quick),
      rotate var(--quick);
  }
  strong {
    width: 100%;
    font: 700 1.1rem var(--font-display);
  }
  .facts {
    justify-content: center;
    width: 100%;
  }
</style>
