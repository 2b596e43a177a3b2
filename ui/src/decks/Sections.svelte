<!--
@component A deck's list, with a heading for each place that stays in sight. A click takes a copy out. A drag, a
line's arrow, or Shift with an arrow key moves one to another place.
-->
<script lang="ts" generics="Line extends Pick<Row, 'design' | 'face' | 'count'>">
  import { type Snippet, tick } from "svelte";

  import type { Person } from "../api";
  import CardLine from "../components/CardLine.svelte";
  import Icon from "../components/Icon.svelte";
  import { common } from "../strings/common";
  import { decks } from "../strings/decks";
  import { Carrying } from "./carrying.svelte";
  import { byCost, type Row, size } from "./rows";
  import SectionHeading from "./SectionHeading.svelte";
  import { MAIN, type Place } from "./sections";

  interface Props {
    places: Place[];
    parts: Partial<Record<string, Line[]>>;
    /** The place that picked cards go to. */
    target?: string;
    /** The places that may hold a line's card. */
    allowed: (row: Line) => string[];
    onremove: (place: string, row: Line) => void;
    onmove: (row: Line, from: string, to: string) => void;
    issuerOf?: (row: Line) => Person | undefined;
    /** Goes before a line's count. */
    remark?: Snippet<[Line]>;
    /** What to say in an empty main deck. */
    hint?: string;
  }

  let {
    places,
    parts,
    target = $bindable(MAIN),
    allowed,
    onremove,
    onmove,
    issuerOf,
    remark,
    hint,
  }: Props = $props();
  const t = decks.sections;
  const group = $props.id();
  let list: HTMLElement;
  const hasChoice = $derived(places.filter(({ exclusive }) => !exclusive).length > 1);
  const carrying = new Carrying<{ row: Line; from: string }>(({ row, from }, to) => {
    if (takesCarried(to, { row, from })) onmove(row, from, to);
  });

  function takesCarried(place: string, load = carrying.now?.load): boolean {
    return load !== undefined && place !== load.from && allowed(load.row).includes(place);
  }

  /** The nearest places above and below that may hold the card. */
  function neighbours(row: Line, from: number): { up?: Place; down?: Place } {
    const takes = ({ name }: Place) => allowed(row).includes(name);
    return { up: places.slice(0, from).findLast(takes), down: places.slice(from + 1).find(takes) };
  }

  /** The focus follows the last copy, whose line is gone. */
  async function move(row: Line, from: string, to: string, follow: boolean) {
    const isLast = row.count === 1;
    onmove(row, from, to);
    await tick();
    const line = `[data-place="${CSS.escape(to)}"][data-design="${CSS.escape(row.design)}"] button`;
    if (follow && isLast) list.querySelector<HTMLElement>(line)?.focus();
  }

  function onkeydown(
    event: KeyboardEvent,
    row: Line,
    from: string,
    { up, down }: ReturnType<typeof neighbours>,
  ) {
    const to = { ArrowUp: up, ArrowDown: down }[event.key];
    if (!to || !event.shiftKey) return;
    event.preventDefault();
    void move(row, from, to.name, true);
  }

  function reveal(place: string) {
    list.querySelector(`ul[data-place="${CSS.escape(place)}"]`)?.scrollIntoView({ block: "nearest" });
  }
</script>

<svelte:window
  onpointermove={carrying.move}
  onpointerup={carrying.release}
  onpointercancel={carrying.cancel}
/>

<div
  class={["list scroll", { carrying: carrying.now }]}
  style:--places={places.length}
  bind:this={list}
  onclickcapture={carrying.screenClick}
>
  {#each places as place, index (place.name)}
    {const rows = $derived(parts[place.name] ?? [])}
    {const drop = $derived({ open: takesCarried(place.name), over: carrying.now?.over === place.name })}
    <div class={["head", drop]} data-place={place.name} style:--index={index}>
      {#if hasChoice && !place.exclusive}
        <label class="row" title={t.addTo(place.label)}>
          <input
            type="radio"
            name={group}
            value={place.name}
            bind:group={target}
            onclick={() => reveal(place.name)}
          />
          <SectionHeading {place} cards={size(rows)} />
        </label>
      {:else}
        <SectionHeading {place} cards={size(rows)} />
      {/if}
    </div>
    <ul class={["stack", drop]} aria-label={place.label} data-place={place.name} style:--index={index}>
      {#each byCost(rows) as row (row.design)}
        {const ways = $derived(neighbours(row, index))}
        <!-- svelte-ignore a11y_no_noninteractive_element_interactions (the line's buttons do all that these shortcuts do) -->
        <li
          class="row"
          data-place={place.name}
          data-design={row.design}
          onpointerdown={(event) => carrying.press(event, { row, from: place.name })}
          onkeydown={(event) => onkeydown(event, row, place.name, ways)}
        >
          <div class="grow">
            <CardLine
              face={row.face}
              issuer={issuerOf?.(row)}
              label={decks.editor.takeOut(row.face.name)}
              onclick={() => onremove(place.name, row)}
            >
              {@render remark?.(row)}
              {common.copies(row.count)}
            </CardLine>
          </div>
          {#each Object.entries(ways) as [way, to] (way)}
            {#if to}
              <button
                class={["move row", way]}
                aria-label={t.move(row.face.name, to.label)}
                title={t.moveHint(to.label, way === "up")}
                onclick={({ detail }) => move(row, place.name, to.name, detail === 0)}
              >
                <Icon name="next" size={16} />
              </button>
            {/if}
          {/each}
        </li>
      {:else}
        {#if place.name === MAIN && hint}<li class="hint muted">{hint}</li>
        {:else if place.exclusive && place.min > 0}<li class="gap muted small">{t.waiting}</li>{/if}
      {/each}
    </ul>
  {/each}
</div>
{#if carrying.now}
  <div
    class="carried night"
    aria-hidden="true"
    style:left="{carrying.now.x}px"
    style:top="{carrying.now.y}px"
  >
    {carrying.now.load.row.face.name}
  </div>
{/if}

<style>
  .list {
    --head: 30px;
    flex: 1;
    min-height: calc(var(--places) * var(--head) + 40px);
    /* The scroll bar lies over the edge, and would take the clicks that are meant for the arrows. */
    margin-right: -8px;
    padding-right: 16px;
    -webkit-user-select: none;
    user-select: none;
  }
  .head {
    position: sticky;
    top: calc(var(--index) * var(--head));
    bottom: calc((var(--places) - var(--index) - 1) * var(--head));
    z-index: 1;
    display: flex;
    height: var(--head);
    padding: 0 4px;
    background: var(--surface);
  }
  label {
    flex: 1;
    gap: 6px;
    min-width: 0;
    cursor: pointer;
  }
  ul {
    --gap: 3px;
  }
  ul,
  li :global(button) {
    scroll-margin: calc((var(--index) + 1) * var(--head)) 0
      calc((var(--places) - var(--index) - 1) * var(--head));
  }
  li {
    gap: 2px;
  }
  .hint {
    padding: 24px 12px;
    text-align: center;
  }
  .gap {
    padding: 6px 10px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-small);
  }
  .move {
    flex: none;
    justify-content: center;
    width: 26px;
    height: 34px;
    border-radius: var(--radius-small);
    color: var(--accent);
    outline-offset: -3px;
  }
  .move:hover {
    background: var(--surface-raised);
  }
  .move :global(svg) {
    rotate: 90deg;
  }
  .up :global(svg) {
    rotate: -90deg;
  }
  .head.open {
    outline: 1px dashed var(--accent);
    outline-offset: -1px;
  }
  .head.open.over {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .carrying li {
    pointer-events: none;
  }
  .carrying {
    cursor: grabbing;
  }
  .carried {
    position: fixed;
    z-index: 30;
    padding: 5px 10px;
    border: 1px solid var(--accent);
    border-radius: var(--radius-small);
    background: #101c25;
    font-size: 0.9rem;
    font-weight: 700;
    white-space: nowrap;
    translate: -50% -120%;
    pointer-events: none;
  }
</style>
