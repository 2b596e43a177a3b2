<!-- @component The deck and the sideboard, laid out on the cloth between games. -->
<script lang="ts">
  import type { Face } from "../../api";
  import { announce } from "../../app/feedback.svelte";
  import Badge from "../../components/Badge.svelte";
  import { common } from "../../strings/common";
  import { series } from "../../strings/series";
  import Cloth from "../board/Cloth.svelte";
  import { cardWidth, GAP } from "./fit";
  import type { Interlude } from "./interlude.svelte";
  import Piles from "./Piles.svelte";
  import { pilesOf, type Side } from "./swaps";

  const SIDES = ["main", "sideboard"] as const;
  /** What the rim, the headings and a scroll bar take of the cloth. */
  const MARGIN = { across: 50, down: 130 };
  /** Cards keep their size as they move, so each side leaves room for a few more kinds. */
  const SPARE = 2;

  const { interlude, faces }: { interlude: Interlude; faces: Face[] } = $props();
  const t = series.sideboard;
  const { deck, last } = $derived(interlude);
  let [width, height] = $state([0, 0]);
  const kinds = $derived(SIDES.map((side) => new Set(last[side]).size + SPARE));
  const size = $derived(deck.main.length);

  function move(card: number, from: Side) {
    interlude.move(card, from);
    announce(t.moved(faces[card]?.name ?? "", from === "sideboard", size));
  }
</script>

<Cloth data-screen="sideboard" bind:width bind:height>
  <div
    class="night sides"
    style:--card-width="{cardWidth(kinds, width - MARGIN.across, height - MARGIN.down)}px"
    style:--card-gap="{GAP}px"
  >
    {#each SIDES as side (side)}
      <section class={["stack", side]}>
        <div class="heading row">
          {#if side === "main"}
            <h2 tabindex="-1" {@attach (heading) => heading.focus()}>{t.title(last.game)}</h2>
            <Badge tone={size < last.min || size > last.max ? "warn" : "good"}>
              {t.size(size, last.min, last.max)}
            </Badge>
            <p class="visually-hidden">{t.keys}</p>
          {:else}
            <h2>{t.sideboard}</h2>
            <Badge>{common.cards(deck.sideboard.length)}</Badge>
          {/if}
          <p class="hint grow clip small">{t.hint[side]}</p>
        </div>
        <Piles {side} piles={pilesOf(deck[side], last[side])} {faces} onmove={(card) => move(card, side)} />
      </section>
    {/each}
  </div>
</Cloth>

<style>
  .sides {
    position: absolute;
    inset: 7px;
    display: flex;
    flex-direction: column;
    border-radius: 15px;
    background: #0003;
  }
  section {
    --gap: 0;
    min-height: 0;
    padding: 8px 6px 2px 10px;
  }
  .main {
    flex: 1;
  }
  .sideboard {
    flex: none;
    max-height: 48%;
    border-top: 1px solid #dcab4a;
    border-radius: 0 0 15px 15px;
    background: #0005;
  }
  .heading {
    flex: none;
    padding: 0 8px 0 6px;
  }
  .hint {
    text-align: right;
  }
</style>
