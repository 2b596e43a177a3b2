<!-- @component A menu of moves, or one of its submenus. It stays inside the window. -->
<script lang="ts">
  import { onDestroy } from "svelte";

  import Icon from "../../components/Icon.svelte";
  import { clamp, type Rect } from "../board/geometry";
  import Key from "./Key.svelte";
  import Menu from "./Menu.svelte";
  import type { Item } from "./menus";

  const MARGIN = 6;
  /** The pointer may cross other items for this long on its way to a submenu. */
  const CROSSING_MS = 140;

  interface Props {
    label: string;
    items: Item[];
    /** A part of the window. The menu opens to its right if there is room, and else to its left. */
    beside: Rect;
    onchoose: (item: Item) => void;
    onclose: () => void;
    /** Only a submenu has it. */
    onback?: () => void;
  }

  const { label, items, beside, onchoose, onclose, onback }: Props = $props();
  let list: HTMLElement;
  let [width, height] = $state([0, 0]);
  let open = $state.raw<{ label: string; beside: Rect; opener: HTMLElement }>();
  let crossing: ReturnType<typeof setTimeout> | undefined;
  const inner = $derived(items.find((item) => item.label === open?.label)?.items);
  const right = $derived(beside.x + beside.width);
  const left = $derived(right + width + MARGIN > innerWidth ? beside.x - width : right);
  const buttons = () => [...list.querySelectorAll("button")];

  onDestroy(() => clearTimeout(crossing));

  function arrive(menu: HTMLElement) {
    const opener = document.activeElement;
    [width, height] = [menu.offsetWidth, menu.offsetHeight];
    menu.querySelector("button")?.focus({ preventScroll: true });
    return () => !onback && opener instanceof HTMLElement && opener.focus();
  }

  function unfold({ label, items }: Item, opener: HTMLElement) {
    clearTimeout(crossing);
    const { x, y, width } = opener.getBoundingClientRect();
    if (items && open?.label === label) return;
    opener.focus();
    open = items && { label, opener, beside: { x: x - 4, y: y - 5, width: width + 8, height: 0 } };
  }

  function point(item: Item, button: HTMLElement) {
    clearTimeout(crossing);
    if (open) crossing = setTimeout(() => unfold(item, button), CROSSING_MS);
    else unfold(item, button);
  }

  function fold() {
    open?.opener.focus();
    open = undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    const all = buttons();
    const at = all.indexOf(event.target as HTMLButtonElement);
    const focus = (place: number) => all.at(place % all.length)?.focus();
    const deed = {
      ArrowDown: () => focus(at + 1),
      ArrowUp: () => focus(at - 1),
      Home: () => focus(0),
      End: () => focus(-1),
      ArrowRight: () => items[at]?.items && all[at]?.click(),
      ArrowLeft: () => onback?.(),
      Escape: onback ?? onclose,
      Tab: onclose,
      " ": () => all[at]?.click(),
      // WebKitGTK gives Shift+Tab no `key`.
    }[event.code === "Tab" ? "Tab" : event.key];
    if (!deed) return;
    event.preventDefault();
    deed();
  }
</script>

<svelte:window
  onpointerdown={({ target }) => !(target instanceof Element && target.closest("[role=menu]")) && onclose()}
/>

<div
  class="menu panel scroll"
  role="menu"
  data-screen="open-table-menu"
  tabindex="-1"
  aria-label={label}
  style:left="{Math.max(MARGIN, left)}px"
  style:top="{clamp(beside.y, MARGIN, innerHeight - height - MARGIN)}px"
  bind:this={list}
  {onkeydown}
  oncontextmenu={(event) => event.preventDefault()}
  onpointerleave={() => clearTimeout(crossing)}
  {@attach arrive}
>
  {#each items as item, index (item.label + (items.findIndex(({ label }) => label === item.label) - index))}
    <button
      class={["row", { usual: item.usual }]}
      role="menuitem"
      tabindex="-1"
      aria-haspopup={item.items && "menu"}
      aria-expanded={item.items && open?.label === item.label}
      onpointermove={({ currentTarget }) => point(item, currentTarget)}
      onclick={({ currentTarget }) => (item.items ? unfold(item, currentTarget) : onchoose(item))}
    >
      <span class="grow clip">{item.label}{item.asks ? "…" : ""}</span>
      {#if item.items}<Icon name="next-page" size={14} />{:else if item.key}<Key name={item.key} />{/if}
    </button>
  {/each}
</div>
{#if open && inner}
  {#key open}<Menu
      label={open.label}
      items={inner}
      beside={open.beside}
      {onchoose}
      {onclose}
      onback={fold}
    />{/key}
{/if}

<style>
  .menu {
    position: fixed;
    z-index: 10;
    width: max-content;
    min-width: 170px;
    max-width: 320px;
    max-height: calc(100vh - 12px);
    padding: 4px;
    border-color: var(--brass-edge);
    border-radius: var(--radius-small);
    font-size: 0.88rem;
    -webkit-user-select: none;
    user-select: none;
  }
  button {
    gap: 18px;
    width: 100%;
    min-height: 26px;
    padding: 0 6px 0 10px;
    border-radius: 4px;
    outline: 1px solid transparent;
    outline-offset: -1px;
  }
  .usual {
    font-weight: 900;
  }
  [aria-expanded="true"] {
    background: var(--accent-soft);
  }
  button:focus {
    outline-color: var(--brass-edge);
    background: #ecc56f;
    color: var(--on-brass);
  }
</style>
