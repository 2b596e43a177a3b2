<!-- @component A card at reading size, beside the one under the pointer or the focus. -->
<script lang="ts">
  import type { Face, TableCard } from "../../api";
  import { preferences } from "../../app/preferences.svelte";
  import Card from "../../card/Card.svelte";
  import { explainer } from "../../solo/explaining.svelte";
  import Notes from "../../solo/Notes.svelte";
  import { clamp, TALL } from "./geometry";
  import Token from "./Token.svelte";

  const MARGIN = 16;

  const { card, face, beside }: { card?: TableCard; face: Face; beside: DOMRect } = $props();
  const explain = explainer();
  /** A finished card's print is smaller than our frame's. */
  const narrow = $derived(
    face.look.whole ? clamp(innerHeight * 0.44, 260, 420) : clamp(innerHeight * 0.34, 220, 300),
  );
  const isWide = $derived(face.look.whole === "landscape" && face.image !== null && !preferences.cardsAsText);
  const [width, height] = $derived(isWide ? [narrow * TALL, narrow] : [narrow, narrow * TALL]);
  const spot = $derived.by(() => {
    const middle = beside.top + beside.height / 2;
    // Above a hand, so that the rest of it stays in sight.
    if (middle > innerHeight * 0.8)
      return { x: beside.left + (beside.width - width) / 2, y: beside.top - height - 2 * MARGIN };
    const onLeft = beside.left > innerWidth * 0.4;
    return { x: onLeft ? beside.left - width - MARGIN : beside.right + MARGIN, y: middle - height / 2 };
  });
  const left = $derived(clamp(spot.x, MARGIN, innerWidth - width - MARGIN));
</script>

<div
  class="zoom"
  aria-hidden="true"
  style:width="{width}px"
  style:left="{left}px"
  style:top="{clamp(spot.y, MARGIN, innerHeight - height - MARGIN)}px"
>
  {#if card && !isWide}<Token card={{ ...card, turned: false }} {face} />{:else}<Card
      {face}
      values={card?.values}
      upright
    />{/if}
  <Notes
    reason={card && explain.reason(card)}
    words={explain.words(face, card)}
    {left}
    right={left + width}
    {beside}
  />
</div>

<style>
  .zoom {
    --mark-size: 0.9rem;
    position: fixed;
    z-index: 5000;
    border-radius: 16px;
    box-shadow: 0 12px 36px #000c;
    pointer-events: none;
    animation: appear var(--quick) 220ms backwards;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
