<!-- @component Every card on the table, and the ways to handle them. They are one tab stop; arrows move among them. -->
<script lang="ts">
  import type { Face, TableCard, TableView, ZoneView } from "../../api";
  import { isRightClick } from "../../app/system";
  import { explainer } from "../../solo/explaining.svelte";
  import { table as t } from "../../strings/table";
  import { type Arrow, standingArrows } from "./aims";
  import Arrows from "./Arrows.svelte";
  import type { Draft, Glow } from "./draft.svelte";
  import { Dragging } from "./dragging.svelte";
  import type { Attack } from "./drama";
  import { contains, type Point } from "./geometry";
  import { isTyping, namesOf } from "./keys";
  import { type Layout, PICKABLE } from "./layout";
  import Piece from "./Piece.svelte";
  import type { Place } from "./places";
  import Token from "./Token.svelte";
  import type { Tracks } from "./tracking";
  import { describe, faceOf, isSecret, zoneName } from "./words";
  import Zoom from "./Zoom.svelte";

  /** Deeper cards of a stack are not drawn. */
  const SEEN_DEPTH = 3;
  /** A playing card this wide says all that it has to. */
  const LEGIBLE = 64;

  interface Props {
    view: TableView;
    faces: Face[];
    layout: Layout;
    places: Place[];
    tracks: Tracks;
    draft: Draft;
    centre: Point;
    attack?: Attack;
    onbrowse: (zone: ZoneView) => void;
  }

  const { view, faces, layout, places, tracks, draft, centre, attack, onbrowse }: Props = $props();
  const dragging = new Dragging(() => draft);
  const explain = explainer();
  let cloth: HTMLElement;
  let focused = $state<number>();
  let zoomed = $state.raw<{ id: number; beside: DOMRect }>();

  const byId = $derived(new Map(places.map((place) => [place.card.id, place])));
  const keyOf = ({ card }: Place) => tracks.get(card.id)?.key ?? 0;
  // The page's order never changes, since moving an element would cut its glide short.
  const pieces = $derived(places.toSorted((one, other) => keyOf(one) - keyOf(other)));
  const reachable = $derived(places.filter(({ depth }) => depth === 0));
  const tabStop = $derived.by(() => {
    const isInHand = ({ zone }: Place) => zone.shape === "fan" && zone.owner === view.me;
    const lit = reachable.filter(({ card }) => draft.glow(card.id) === "bright");
    const current = reachable.find(({ card }) => card.id === focused);
    return current ?? lit.find(isInHand) ?? lit[0] ?? reachable.find(isInHand) ?? reachable[0];
  });

  const arrows = $derived.by((): Arrow[] => {
    const [first, ...rest] = draft.chosen.map((id) => byId.get(id));
    const aims = draft.aiming ? [dragging.pointer] : draft.picks.length > 1 ? rest : [];
    const plans = aims.flatMap((to): Arrow[] => (first && to ? [{ from: first, to, kind: "plan" }] : []));
    const ties = places.flatMap((from): Arrow[] => {
      const to = byId.get(from.card.attached ?? -1);
      return to ? [{ from, to, kind: "tie" }] : [];
    });
    return [...standingArrows(view, layout, byId), ...ties, ...plans];
  });

  const isLit = ({ id }: TableCard) => draft.glow(id) !== undefined;
  const hidesLit = ({ zone }: Place) => zone.shape === "stack" && zone.cards.slice(0, -1).some(isLit);
  const isCramped = ({ zone, width }: Place) => zone.shape === "stack" || width < PICKABLE;
  const canBrowse = (place: Place) =>
    hidesLit(place) || (isCramped(place) && place.zone.cards.some(({ face }) => face !== null));
  /** In a hand that holds a legal move, the cards that are not bright step back. */
  const isDim = ({ zone, card }: Place) =>
    zone.shape === "fan" && card.face !== null && zone.cards.some(isLit);

  function glowOf(place: Place): Glow | undefined {
    if (place.depth > 0) return undefined;
    return hidesLit(place) ? "bright" : draft.glow(place.card.id);
  }

  /** A lit card in a hand is plainly there to be played. One on the table says what it can do. */
  function verbOf({ card, zone }: Place): string | undefined {
    const [move, another] = draft.startedBy(card.id);
    return zone.shape === "row" && !draft.action && !another ? move?.label : undefined;
  }

  function click(place: Place) {
    const { card, zone } = place;
    if (!hidesLit(place) && (isLit(card) || draft.chosen.includes(card.id))) draft.touch(card.id);
    else if (canBrowse(place)) onbrowse(zone);
    zoomed = undefined;
  }

  function press({ card, zone }: Place, event: PointerEvent) {
    const home = layout.areas.find((area) => area.zone === zone)?.rect;
    point(event);
    if (home && event.button === 0 && !isRightClick(event)) dragging.press(card.id, home);
  }

  function point({ clientX, clientY }: PointerEvent) {
    const { left, top } = cloth.getBoundingClientRect();
    dragging.move({ x: clientX - left, y: clientY - top });
  }

  function release({ clientX, clientY }: PointerEvent) {
    const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-card]");
    const area = layout.areas.find(({ rect }) => dragging.pointer && contains(rect, dragging.pointer));
    dragging.release(under ? Number(under.dataset.card) : undefined, area && view.zones.indexOf(area.zone));
  }

  function obey(event: KeyboardEvent) {
    const isOnButton = event.key === " " && document.activeElement?.matches("button:not([data-card])");
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isOnButton || isTyping(event))
      return;
    const isMade = (name: string) => draft.shortcut(({ key }) => key === name, zoomed?.id ?? focused);
    if (namesOf(event).some(isMade)) event.preventDefault();
  }

  function zoom({ card }: Place, piece: HTMLElement) {
    zoomed = { id: card.id, beside: piece.getBoundingClientRect() };
  }

  /** Left and right go card by card, and up and down zone by zone. */
  function step(from: Place, event: KeyboardEvent) {
    const at = reachable.indexOf(from);
    const to = {
      ArrowLeft: reachable[at - 1],
      ArrowRight: reachable[at + 1],
      ArrowUp: reachable.slice(0, at).findLast(({ zone }) => zone !== from.zone),
      ArrowDown: reachable.slice(at).find(({ zone }) => zone !== from.zone),
    }[event.key];
    if (to) cloth.querySelector<HTMLElement>(`[data-card="${to.card.id}"]`)?.focus();
  }
</script>

<svelte:window
  onkeydown={obey}
  onpointermove={point}
  onpointerup={release}
  onpointercancel={() => dragging.abort()}
/>

<div class="cards" role="group" aria-label={t.cards} bind:this={cloth}>
  {#each pieces as place (keyOf(place))}
    {const { card, zone, depth } = $derived(place)}
    {const chosen = $derived(draft.chosen.includes(card.id))}
    {const glow = $derived(glowOf(place))}
    {const verb = $derived(glow && verbOf(place))}
    <Piece
      {place}
      dealer={centre}
      carriedTo={dragging.card === card.id && !draft.aiming ? dragging.pointer : undefined}
      raised={chosen}
      lunge={card.turned && attack?.cards.includes(card.id)
        ? attack.seat === layout.order[0]
          ? "up"
          : "down"
        : undefined}
      dim={glow !== "bright" && !chosen && isDim(place)}
      tabindex={place === tabStop ? 0 : -1}
      data-zone={zoneName(view, zone)}
      data-glow={glow}
      aria-disabled={!glow && !chosen && !canBrowse(place)}
      aria-pressed={glow || chosen ? chosen : undefined}
      onclick={(event) => isRightClick(event) || click(place)}
      onkeydown={(event) => step(place, event)}
      onpointerdown={(event) => press(place, event)}
      onpointerenter={(event) => zoom(place, event.currentTarget)}
      onpointerleave={() => (zoomed = undefined)}
      onfocus={({ currentTarget }) => {
        focused = card.id;
        if (currentTarget.matches(":focus-visible")) zoom(place, currentTarget);
      }}
      onblur={() => (zoomed = focused = undefined)}
    >
      {#if depth === 0}<span class="visually-hidden">{describe(view, faces, card, zone, verb)}</span>{/if}
      {#if card.id === focused}<span class="visually-hidden">{explain.reason(card)}</span>{/if}
      {#if depth < SEEN_DEPTH}
        <Token {card} face={faceOf(card, faces)} {glow} {verb} {chosen} secret={isSecret(card, zone)} />
      {/if}
    </Piece>
  {/each}
  <Arrows arrows={arrows.filter(({ kind }) => kind === "tie")} layer={0} />
  <Arrows arrows={arrows.filter(({ kind }) => kind !== "tie")} layer={2600} />
</div>

{#if zoomed && dragging.card === undefined && draft.fork === undefined}
  {const place = $derived(byId.get(zoomed.id))}
  {const face = $derived(faceOf(place?.card, faces))}
  {#if place && face && (face.look.style === "framed" || place.width < LEGIBLE)}
    <Zoom card={place.card} {face} beside={zoomed.beside} />
  {/if}
{/if}

<style>
  .cards {
    position: absolute;
    inset: 0;
  }
</style>
