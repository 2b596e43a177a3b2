<!-- @component A pile spread out over the far half of the table. Its cards are handled like any others. -->
<script lang="ts">
  import type { Face } from "../../api";
  import Button from "../../components/Button.svelte";
  import { common } from "../../strings/common";
  import { floor } from "../../strings/floor";
  import Token from "../board/Token.svelte";
  import { describe, faceOf } from "../board/words";
  import type { Controls } from "./controls.svelte";
  import type { Handling } from "./handling.svelte";
  import { distinct, zoneTitle } from "./menus";
  import { listCards } from "./piles";

  /** Fewer cards are taken in at a glance, so the keys stay the table's. */
  const WORTH_FILTERING = 12;
  /** The pile's other moves are in its menu. */
  const MOST_BUTTONS = 4;

  interface Props {
    handling: Handling;
    controls: Controls;
    faces: Face[];
    zone: number;
    /** It stays above this line of the cloth. */
    bottom: number;
    /** The card whose place the carried ones would take. */
    host?: number;
  }

  const { handling, controls, faces, zone, bottom, host }: Props = $props();
  const t = floor.browser;
  let search = $state("");
  let list: HTMLElement | undefined = $state();
  const { view } = $derived(handling.position);
  const pile = $derived(view.zones[zone]);
  const title = $derived(zoneTitle(view, zone));
  const known = $derived(pile ? listCards(pile, faces, "").length : 0);
  const listed = $derived(pile ? listCards(pile, faces, search) : []);
  const chosen = $derived(handling.mover.intent?.picks.flat() ?? handling.selected.cards);
  const candidates = $derived(handling.mover.pick?.cards ?? []);
  const carried = $derived(controls.pulling.carried);
  const tabStop = $derived(listed.find(({ card }) => card.id === controls.focused) ?? listed[0]);

  // A shuffle hides the cards again.
  $effect(() => {
    if (known === 0) handling.browsing = undefined;
  });

  function takeFocus(browser: HTMLElement) {
    const isLong = browser.querySelectorAll("[data-card]").length >= WORTH_FILTERING;
    if (!document.activeElement?.matches("input"))
      browser.querySelector<HTMLElement>(isLong ? "input" : "[data-card]")?.focus();
  }

  function leaveFilter(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    controls.leadTo(list?.querySelector("[data-card]"));
  }

  function listMoves({ currentTarget }: { currentTarget: HTMLElement }) {
    const { x, bottom } = currentTarget.getBoundingClientRect();
    handling.openMenu({ zone, isPile: true }, { x, y: bottom });
  }
</script>

{#if pile}
  <section
    class="browser panel stack"
    data-screen="pile"
    aria-label={title}
    data-spread={zone}
    style:max-height="{bottom - 8}px"
    {@attach takeFocus}
  >
    <div class="row">
      <h2 class="clip">{title}</h2>
      <span class="muted small grow clip">{t.known(known, pile.cards.length)}</span>
      <input
        type="search"
        class="small"
        aria-label={t.filter}
        placeholder={t.filter}
        bind:value={search}
        onkeydown={leaveFilter}
      />
      {#if view.actions.some(({ on }) => on === zone)}
        <button class="moves small" aria-haspopup="menu" onclick={listMoves}>{floor.menu}…</button>
      {/if}
      <Button
        kind="quiet"
        size="small"
        icon="close"
        label={common.close}
        onclick={() => (handling.browsing = undefined)}
      />
    </div>
    <ul class={["scroll", { few: known < WORTH_FILTERING }]} bind:this={list}>
      {#each listed as entry (handling.position.tracks.get(entry.card.id)?.key)}
        {const { card, position } = $derived(entry)}
        {const rank = $derived(chosen.indexOf(card.id) + 1)}
        <li class={{ carried: carried.includes(card.id) }}>
          <button
            data-card={card.id}
            tabindex={entry === tabStop ? 0 : -1}
            aria-haspopup="menu"
            aria-pressed={rank > 0}
          >
            <span class="visually-hidden">
              {describe(view, faces, card, pile, pile.shape === "stack" ? t.position(position) : undefined)}
            </span>
            <Token
              card={{ ...card, turned: false }}
              face={faceOf(card, faces)}
              glow={candidates.includes(card.id) || host === card.id ? "bright" : undefined}
              chosen={rank > 0}
              rank={chosen.length > 1 ? rank : undefined}
            />
          </button>
          {#if pile.shape === "stack"}<span class="muted" aria-hidden="true">
              {position === 1 ? t.top : position}
            </span>{/if}
        </li>
      {/each}
    </ul>
    <div class="foot row">
      <p class="muted grow clip" role="status">{listed.length > 0 ? t.hint : t.none}</p>
      {#each distinct(view.actions.filter(({ on, inputs }) => on === zone && inputs.length === 0)).slice(0, MOST_BUTTONS) as action (action.label + action.group)}
        <Button size="small" onclick={() => handling.make([{ action, picks: [] }])}>{action.label}</Button>
      {/each}
    </div>
  </section>
{/if}

<style>
  .browser {
    --gap: 0;
    position: absolute;
    inset: 12px 12px auto;
    z-index: 4000;
    padding: 8px 8px 4px 16px;
    border-color: var(--brass-edge);
  }
  h2 {
    color: var(--accent);
  }
  .browser input {
    min-height: 30px;
    padding: 3px 10px;
  }
  .moves {
    min-height: 30px;
    color: var(--accent);
    font-weight: 700;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 6px 12px;
    padding: 14px 8px 0 4px;
  }
  li {
    width: clamp(72px, 11.5vh, 130px);
    font-size: 0.7rem;
    text-align: center;
  }
  .few li {
    width: clamp(96px, 17vh, 190px);
  }
  .carried {
    opacity: 0.35;
  }
  li button {
    position: relative;
    display: block;
    width: 100%;
    outline-color: var(--card-focus);
    outline-offset: 4px;
    touch-action: none;
  }
  .foot {
    flex: none;
    gap: 4px;
    padding: 4px 0;
    font-size: 0.75rem;
  }
</style>
