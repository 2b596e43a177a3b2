<!-- @component A pack's cards, laid out as large as they fit. The rarer a card, the more it shines. -->
<script lang="ts">
  import type { TransitionConfig } from "svelte/transition";

  import { motion } from "../app/preferences.svelte";
  import { shareBack } from "../card/back";
  import Card from "../card/Card.svelte";
  import { tier } from "../collection/traits";
  import TrustMark from "../components/TrustMark.svelte";
  import { explainer } from "../solo/explaining.svelte";
  import type { Meaning } from "../solo/glossary";
  import Keywords from "../solo/Keywords.svelte";
  import { boosters } from "../strings/boosters";
  import { common } from "../strings/common";
  import type { Pull } from "./pulls";

  const GAP = 22;
  const WIDEST = 280;
  const GLOWS = ["transparent", "#7fd6ffaa", "#ffcf5e", "#ff7a3c"];

  const { pulls, turned, onturn }: { pulls: Pull[]; turned: boolean[]; onturn: (place: number) => void } =
    $props();
  const t = boosters.opening;
  shareBack(() => pulls[0]?.card.face.look.back);

  let [width, height] = $state([0, 0]);
  let pointed = $state.raw<{ words: Meaning[]; beside: DOMRect }>();
  const explain = explainer();

  /** The card itself may be edge on, in the middle of its turn. */
  const point = (words: Meaning[], card: HTMLElement) =>
    (pointed = { words, beside: (card.parentElement ?? card).getBoundingClientRect() });

  const turnAway: (back: Element) => TransitionConfig = () => ({
    duration: motion(160),
    css: (_, gone) => `rotate: y ${gone * 90}deg`,
  });

  const layout = $derived(
    pulls
      .map((_, extraRows) => {
        const rows = extraRows + 1;
        const columns = Math.ceil(pulls.length / rows);
        return {
          columns,
          card: Math.floor(Math.min(WIDEST, width / columns - GAP, (height / rows - GAP) / 1.4)),
        };
      })
      .reduce((best, other) => (other.card > best.card ? other : best)),
  );
</script>

<div class="spread" bind:clientWidth={width} bind:clientHeight={height}>
  <ul style:gap="{GAP}px" style:width="{layout.columns * (layout.card + GAP)}px">
    {#each pulls as { card, copies, first }, place (card.id)}
      {const rank = $derived(tier(card.face))}
      <li
        class={{ turned: turned[place], rare: rank >= 2 }}
        style:width="{layout.card}px"
        style:--place={place}
        style:--glow={GLOWS[rank]}
      >
        {#if turned[place]}
          {const tags = $derived(
            copies > 1
              ? [common.copies(copies)]
              : [first && t.first, rank >= 2 && card.face.rarity].filter(Boolean),
          )}
          {const words = $derived(explain.words(card.face))}
          <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must reach what pointing shows) -->
          <div
            class="front"
            role="group"
            tabindex={words.length > 0 ? 0 : undefined}
            onpointerenter={({ currentTarget }) => point(words, currentTarget)}
            onfocus={({ currentTarget }) => point(words, currentTarget)}
            onpointerleave={() => (pointed = undefined)}
            onblur={() => (pointed = undefined)}
          >
            <Card face={card.face} />
            <TrustMark issuer={card.issuer} />
            {#if tags.length > 0}<span class="tag">{tags.join(" · ")}</span>{/if}
          </div>
        {:else}
          <button aria-label={t.turn(place + 1)} out:turnAway onclick={() => onturn(place)}>
            <Card />
          </button>
        {/if}
      </li>
    {/each}
  </ul>
</div>
{#if pointed}<Keywords {...pointed} />{/if}

<style>
  .spread {
    display: grid;
    flex: 1;
    place-content: center;
    min-height: 0;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
  }
  li {
    position: relative;
    aspect-ratio: 5 / 7;
    perspective: 900px;
    animation: deal var(--slow) calc(var(--place) * 45ms) var(--ease) backwards;
  }
  button,
  .front {
    position: absolute;
    inset: 0;
    width: 100%;
    border-radius: 6%;
  }
  button {
    transition:
      box-shadow var(--slow),
      scale var(--quick);
  }
  button:hover,
  button:focus-visible {
    box-shadow: 0 0 34px 6px var(--glow);
    scale: 1.03;
  }

  .front {
    box-shadow: 0 0 30px 3px var(--glow);
    animation: turn-up 240ms 160ms ease-out backwards;
  }
  .rare .front {
    animation:
      turn-up 240ms 160ms ease-out backwards,
      swell 1100ms 300ms var(--ease);
  }
  .rare.turned {
    z-index: 1;
  }
  .rare.turned::before {
    content: "";
    position: absolute;
    inset: -35% -70%;
    opacity: 0.3;
    pointer-events: none;
    background: repeating-conic-gradient(var(--glow) 0 4deg, #0000 4deg 15deg);
    mask: radial-gradient(closest-side, #000 35%, #0000);
    animation: burst 1600ms 200ms var(--ease) backwards;
  }
  .tag {
    position: absolute;
    top: -11px;
    left: 50%;
    padding: 1px 12px;
    translate: -50%;
    border: 1px solid var(--brass-edge);
    border-radius: 99px;
    background: var(--brass);
    color: var(--on-brass);
    font: 800 0.8rem/1.5 var(--font-display);
    text-transform: capitalize;
    white-space: nowrap;
  }
  @keyframes deal {
    from {
      opacity: 0;
      translate: 0 30vh;
      scale: 0.5;
    }
  }

  @keyframes turn-up {
    from {
      rotate: y -90deg;
    }
  }
  @keyframes swell {
    30% {
      scale: 1.2;
      box-shadow: 0 0 70px 22px var(--glow);
    }
  }
  @keyframes burst {
    from {
      opacity: 0;
      scale: 0.3;
      rotate: -40deg;
    }
    30% {
      opacity: 1;
      scale: 1.3;
    }
  }
</style>
