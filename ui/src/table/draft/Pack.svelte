<!-- @component The pack in the player's hands, as large as its place allows. It is one tab stop; arrows move within it. -->
<script lang="ts">
  import type { Face } from "../../api";
  import Card from "../../card/Card.svelte";
  import { isEcho } from "../../components/flight.svelte";
  import { explainer } from "../../solo/explaining.svelte";
  import Keywords from "../../solo/Keywords.svelte";
  import { drafts } from "../../strings/drafts";
  import Zoom from "../board/Zoom.svelte";
  import { fit, GAP } from "./fit";
  import type { Picker, Seen } from "./picker.svelte";

  const LARGEST = 250;
  /** A card this wide can be read where it lies. */
  const READABLE = 200;

  interface Props {
    picker: Picker;
    faces: Face[];
    /** A card's height over its width. */
    tall: number;
    /** The side that the pack comes from: -1 for the left, 1 for the right, and 0 for one that is torn open. */
    side: number;
    ontake: () => void;
  }

  const { picker, faces, tall, side, ontake }: Props = $props();
  const explain = explainer();
  let area: HTMLElement;
  let [width, height] = $state([0, 0]);
  let zoomed = $state.raw<{ card: Seen; beside: DOMRect }>();
  const rarity = ({ face }: Seen) => faces[face]?.look.tier ?? 0;
  const pack = $derived(picker.pack.toSorted((one, other) => rarity(other) - rarity(one)));
  const size = $derived(fit({ cards: pack.length, tall, largest: LARGEST }, width, height));
  const tabStop = $derived(picker.marked ?? picker.taken?.id ?? pack[0]?.id);
  const enlarged = $derived(
    zoomed && pack.includes(zoomed.card) && zoomed.card !== picker.taken && faces[zoomed.card.face],
  );

  const buttonOf = (id?: number) => area.querySelector<HTMLElement>(`[data-card="${id}"]`);

  export function placeOf({ id }: Seen): DOMRect | undefined {
    return buttonOf(id)?.getBoundingClientRect();
  }

  function zoom(card: Seen) {
    const beside = placeOf(card);
    zoomed = beside && { card, beside };
  }

  function move(event: KeyboardEvent, from: number) {
    // A key that is held down must not go on to mark and pick in the next pack.
    if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
    const places: Partial<Record<string, number>> = {
      ArrowLeft: from - 1,
      ArrowRight: from + 1,
      ArrowUp: from - size.columns,
      ArrowDown: Math.min(from + size.columns, pack.length - 1),
      Home: 0,
      End: pack.length - 1,
    };
    const card = pack[places[event.key] ?? -1];
    if (!card) return;
    event.preventDefault();
    if (picker.isAsked) picker.marked = card.id;
    buttonOf(card.id)?.focus();
    zoom(card);
  }

  // A new pack takes the focus, unless the player is busy with something else, such as the chat.
  $effect(() => {
    const first = buttonOf(pack[0]?.id);
    if (document.activeElement?.matches("body, h1")) first?.focus();
  });
</script>

<div class="area" bind:this={area} bind:clientWidth={width} bind:clientHeight={height}>
  {#key picker.pack}
    <ul
      class={{ waiting: !picker.isAsked }}
      aria-label={drafts.table.cards}
      style:gap="{GAP}px"
      style:width="{size.columns * (size.width + GAP)}px"
      style:--side={side}
    >
      {#each pack as card, place (card.id)}
        <li style:width="{size.width}px" style:--place={place}>
          <button
            class={{ taken: card === picker.taken }}
            data-card={card.id}
            aria-pressed={card.id === picker.marked}
            aria-disabled={!picker.isAsked}
            tabindex={card.id === tabStop ? 0 : -1}
            onclick={(click) => picker.press(card, isEcho(click)) && ontake()}
            onkeydown={(event) => move(event, place)}
            onpointermove={() => zoomed?.card === card || zoom(card)}
            onpointerleave={() => (zoomed = undefined)}
            onblur={() => zoomed?.card === card && (zoomed = undefined)}
          >
            <Card face={faces[card.face]} upright={tall < 1} />
          </button>
        </li>
      {/each}
    </ul>
  {/key}
</div>
{#if zoomed && enlarged}
  {#if size.width < READABLE || enlarged.look.whole}<Zoom face={enlarged} beside={zoomed.beside} />
  {:else}<Keywords words={explain.words(enlarged)} beside={zoomed.beside} />{/if}
{/if}

<style>
  .area {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    place-items: center;
    min-height: 0;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
  }
  li {
    animation: arrive 320ms calc(var(--place) * 14ms) var(--ease) backwards;
  }
  button {
    display: block;
    width: 100%;
    border-radius: 6% / 4.3%;
    box-shadow: 0 3px 8px #0009;
    transition:
      translate var(--quick),
      opacity var(--quick);
  }
  button:hover {
    translate: 0 -3px;
  }
  button[aria-pressed="true"] {
    box-shadow:
      0 0 0 4px var(--chosen),
      0 0 22px 6px var(--chosen);
    outline-offset: 4px;
    translate: 0 -5px;
  }
  .waiting button {
    opacity: 0.55;
    cursor: default;
    translate: none;
  }
  /* Its place keeps the focus until the next pack comes. */
  .waiting .taken {
    box-shadow: none;
    transition: none;
  }
  .waiting .taken > :global(*) {
    opacity: 0;
  }
  @keyframes arrive {
    from {
      opacity: 0;
      rotate: calc(var(--side) * 8deg);
      scale: 0.7;
      translate: calc(var(--side) * 240px) 0;
    }
  }
</style>
