<!-- @component A grid of cards that keeps only the rows near the view on the page. It is one tab stop; arrows move within it. -->
<script lang="ts" generics="Item">
  import { type Snippet, tick } from "svelte";

  import type { Meaning } from "../solo/glossary";
  import Keywords from "../solo/Keywords.svelte";

  const GAP = 14;
  const CAPTION = 26;
  const ROWS_AHEAD = 1.5;

  interface Props {
    label: string;
    items: Item[];
    key: (item: Item) => string;
    narrowest: number;
    onpick: (item: Item) => void;
    /** They show beside the card under the pointer or the focus. */
    wordsOf?: (item: Item) => Meaning[];
    children: Snippet<[Item]>;
  }

  const { label, items, key, narrowest, onpick, wordsOf, children }: Props = $props();
  let viewport: HTMLElement;
  let [width, height, scrolled, focused] = $state([0, 0, 0, 0]);
  let pointed = $state.raw<{ key: string; card: HTMLElement }>();

  // A taller grid shows larger cards, and not only more of them.
  const least = $derived(narrowest * Math.min(1.25, Math.max(1, height / 480)));
  const columns = $derived(Math.max(1, Math.floor((width - GAP) / (least + GAP))));
  const cardWidth = $derived(Math.max(narrowest, Math.floor((width - GAP) / columns - GAP)));
  const rowHeight = $derived(Math.ceil(cardWidth * 1.4) + CAPTION + GAP / 2);
  const firstInView = $derived(Math.floor(Math.max(0, scrolled) / rowHeight) * columns);
  // Cards are drawn ahead of the view one by one, since a whole row at once would overrun a frame.
  const start = $derived(Math.max(0, Math.floor((scrolled / rowHeight - ROWS_AHEAD) * columns)));
  const end = $derived(Math.ceil(((Math.max(0, scrolled) + height) / rowHeight + ROWS_AHEAD) * columns));
  const visible = $derived(width > 0 ? items.slice(start, end) : []);
  const tabStop = $derived(focused >= start && focused < start + visible.length ? focused : firstInView);

  const explained = $derived(visible.find((item) => key(item) === pointed?.key));

  function point(item: Item, card: HTMLElement) {
    pointed = { key: key(item), card };
  }

  export function rewind() {
    viewport.scrollTop = scrolled = focused = 0;
  }

  async function move(event: KeyboardEvent) {
    const page = Math.max(1, Math.floor(height / rowHeight)) * columns;
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    focused = Math.max(0, Math.min(items.length - 1, focused + step));
    const top = Math.floor(focused / columns) * rowHeight;
    viewport.scrollTop = scrolled = Math.min(top, Math.max(scrolled, top + rowHeight + GAP - height));
    await tick();
    viewport.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }
</script>

<div
  class="viewport scroll"
  bind:this={viewport}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onscroll={() => (scrolled = viewport.scrollTop)}
>
  <ul aria-label={label} style:height="{Math.ceil(items.length / columns) * rowHeight + GAP}px">
    {#each visible as item, offset (key(item))}
      {const place = $derived(start + offset)}
      <li
        aria-posinset={place + 1}
        aria-setsize={items.length}
        style:width="{cardWidth}px"
        style:left="{GAP + (place % columns) * (cardWidth + GAP)}px"
        style:top="{GAP + Math.floor(place / columns) * rowHeight}px"
      >
        <button
          tabindex={place === tabStop ? 0 : -1}
          onclick={() => onpick(item)}
          onfocus={({ currentTarget }) => {
            focused = place;
            if (currentTarget.matches(":focus-visible")) point(item, currentTarget);
          }}
          onblur={() => (pointed = undefined)}
          onpointerenter={({ currentTarget }) => point(item, currentTarget)}
          onpointerleave={() => (pointed = undefined)}
          onkeydown={move}
        >
          {@render children(item)}
        </button>
      </li>
    {/each}
  </ul>
</div>
{#if wordsOf && pointed && explained !== undefined}
  {#key scrolled}<Keywords words={wordsOf(explained)} beside={pointed.card.getBoundingClientRect()} />{/key}
{/if}

<style>
  .viewport {
    flex: 1;
    overflow-x: hidden;
  }
  li {
    position: absolute;
    /* With a layer each, a card that comes or goes does not repaint the others. */
    will-change: transform;
  }
  button {
    position: relative;
    display: block;
    width: 100%;
    border-radius: 10px;
    transition: translate var(--quick);
  }
  button:hover {
    translate: 0 -5px;
  }
</style>
