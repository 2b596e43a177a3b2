<!-- @component The cards that a deck can be made of, cheapest first, under the free ones. Its children stand beside those. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Face } from "../../api";
  import Card from "../../card/Card.svelte";
  import { inWords } from "../../card/words";
  import CardGrid from "../../collection/CardGrid.svelte";
  import { explainer } from "../../solo/explaining.svelte";
  import { pools } from "../../strings/drafts";
  import { finder } from "../../strings/fold";
  import Zoom from "../board/Zoom.svelte";
  import { costOf, pilesOf } from "./columns";
  import { isBasic, type Places, spares, type Stock } from "./deck";
  import Strip from "./Strip.svelte";

  interface Props {
    stock: Stock;
    deck: Places;
    /** The column that holds a card's cost. */
    cost: string | null;
    onadd: (face: Face) => void;
    children: Snippet;
  }

  const { stock, deck, cost, onadd, children: tools }: Props = $props();
  const t = pools.builder;
  const explain = explainer();
  let search = $state("");
  let zoomed = $state.raw<{ face: Face; beside: DOMRect }>();

  const distinct = (faces: Face[]) => pilesOf(faces).map(({ face }) => face);
  const cards = $derived(
    distinct(stock.pool.filter((face) => !isBasic(stock, face))).toSorted(
      (one, other) => (costOf(one, cost) ?? 0) - (costOf(other, cost) ?? 0),
    ),
  );
  const finds = $derived(finder(search));
  const found = $derived(cards.filter((face) => finds(inWords(face))));

  /** Only a finished picture's print is too small to read in the grid. */
  function zoom({ target }: Event) {
    const picture = (target as Element).closest("button")?.querySelector<HTMLElement>("[data-name]");
    const face = cards.find(({ name }) => name === picture?.dataset.name);
    zoomed = picture && face?.look.whole ? { face, beside: picture.getBoundingClientRect() } : undefined;
  }
  const unzoom = () => (zoomed = undefined);
</script>

<div
  class="supply stack"
  role="presentation"
  onpointerover={zoom}
  onfocusin={zoom}
  onpointerleave={unzoom}
  onfocusout={unzoom}
>
  <div class="row small">
    <input type="search" aria-label={t.search} placeholder={t.search} bind:value={search} />
    {#if stock.basics.length > 0}<span class="muted" aria-hidden="true">{t.free}</span>{/if}
    <div class="basics row wrap grow scroll">
      {#each distinct(stock.basics) as face (face.name)}
        <div><Strip {face} count={1} label={t.addFree(face.name)} onclick={() => onadd(face)} /></div>
      {/each}
    </div>
    {@render tools()}
  </div>
  <CardGrid
    label={t.pool}
    items={found}
    key={({ name }) => name}
    narrowest={122}
    onpick={onadd}
    wordsOf={(face) => (face.look.whole ? [] : explain.words(face))}
  >
    {#snippet children(face)}
      {const left = $derived(spares(stock, deck, face).length)}
      <span class={["picture", { spent: left === 0 }]} data-name={face.name}><Card {face} /></span>
      <span class="caption line muted small">{t.left(left)}</span>
    {/snippet}
  </CardGrid>
</div>
{#if zoomed}<Zoom {...zoomed} />{/if}

<style>
  .supply {
    --gap: 0;
  }
  .supply input {
    width: 9.5rem;
    min-height: 32px;
    padding-block: 3px;
  }
  .basics {
    gap: 2px 4px;
    max-height: 4.4rem;
  }
  .basics div {
    flex: 1 0 4.2rem;
    max-width: 8rem;
  }
  .picture {
    display: block;
  }
  .spent {
    opacity: 0.4;
  }
  .caption {
    margin-top: 4px;
    text-align: center;
  }
</style>
