/** Where each card lies within its zone's area. */

import type { TableCard, ZoneView } from "../../api";
import { centreOf, clamp, type Point, sum, TALL } from "./geometry";
import type { Area, Layout } from "./layout";

/** `x` and `y` are the card's centre. */
export interface Place extends Point {
  card: TableCard;
  zone: ZoneView;
  width: number;
  /** In degrees, before the card's own turning. */
  tilt: number;
  /** Its position in the zone, from the bottom or left. */
  index: number;
  /** How many cards of a stack lie on it. */
  depth: number;
}

type Spot = Pick<Place, "x" | "y" | "tilt">;

/** How far apart cards lie when there is room, in card widths. */
const STEP = { row: 1.24, turned: 1.62, openFan: 1.06, closedFan: 0.36 };

/** `playedBy` tells which seat a card came from, so that a trick can point at its players. */
export function placeCards(layout: Layout, playedBy: (id: number) => number | undefined): Place[] {
  return layout.areas.flatMap((area) => {
    const { zone, cardWidth: width } = area;
    const spot = spotsIn(area, layout, playedBy);
    return zone.cards.map((card, index) => {
      const depth = zone.shape === "stack" ? zone.cards.length - 1 - index : 0;
      return { card, zone, width, index, depth, ...spot(index, card) };
    });
  });
}

function spotsIn(area: Area, layout: Layout, playedBy: (id: number) => number | undefined) {
  const { zone } = area;
  const { order } = layout;
  if (zone.shape === "stack") return stack(area);
  if (zone.shape === "fan") return fan(area, zone.owner !== null && zone.owner !== order[0]);
  const players = new Set(zone.cards.map(({ id }) => playedBy(id)));
  const isTrick = zone.owner === null && order.length > 2 && players.size === zone.cards.length;
  if (!isTrick || players.has(undefined)) return row(area, facing(zone, layout));
  return trick(area, order.length, ({ id }) => order.indexOf(playedBy(id) ?? 0) / order.length);
}

function stack({ zone, rect, middle }: Area) {
  return (index: number, card: TableCard): Spot => {
    const rise = Math.max(0, index - Math.max(0, zone.cards.length - 3)) * 2;
    return {
      x: middle - rise / 2,
      y: centreOf(rect).y - rise,
      tilt: card.face_up ? ((card.id * 5) % 7) - 3 : 0,
    };
  };
}

function fan(area: Area, mirrored: boolean) {
  const { zone, rect, cardWidth } = area;
  const open = zone.cards.some(({ face }) => face !== null);
  const xs = spread(
    area,
    zone.cards.map(() => (open ? STEP.openFan : STEP.closedFan)),
  );
  const half = (zone.cards.length - 1) / 2;
  const bend = Math.min(1, half / 3) * (mirrored ? -1 : 1);
  return (index: number): Spot => {
    const along = half > 0 ? index / half - 1 : 0;
    const sag = (along ** 2 - 0.9) * bend * cardWidth * 0.14;
    return { x: xs[index] ?? 0, y: centreOf(rect).y + sag, tilt: along * bend * 7 };
  };
}

/** The row across the table, in a duel. */
function facing(zone: ZoneView, { areas, order }: Layout): ZoneView | undefined {
  const twin = areas.find((area) => area.zone.name === zone.name && area.zone !== zone);
  return order.length === 2 ? twin?.zone : undefined;
}

function row(area: Area, opposite?: ZoneView) {
  const steps = area.zone.cards.map(({ turned }) => (turned ? STEP.turned : STEP.row));
  // A row that is one card short keeps a place for it, so that pairs stay face to face.
  if (opposite?.cards.length === steps.length + 1) steps.push(STEP.row);
  const xs = spread(area, steps);
  return (index: number): Spot => ({ x: xs[index] ?? 0, y: centreOf(area.rect).y, tilt: 0 });
}

/** `bearing` is how far round the table a card's player sits, from 0 to 1. */
function trick({ rect, middle, cardWidth }: Area, seats: number, bearing: (card: TableCard) => number) {
  const radius = cardWidth * Math.max(1, seats / 4.5);
  const reach = Math.min(radius * 0.75, (rect.height - cardWidth * TALL) / 2 - 4);
  return (_index: number, card: TableCard): Spot => {
    const angle = 2 * Math.PI * bearing(card);
    const [x, y] = [middle - Math.sin(angle) * radius * 1.2, centreOf(rect).y + Math.cos(angle) * reach];
    return { x, y, tilt: ((card.id * 5) % 9) - 4 };
  };
}

/** The centres of cards that take `steps` of room each, drawn together if the area is too narrow. */
function spread({ rect, middle, cardWidth }: Area, steps: number[]): number[] {
  const gaps = steps.map((step, index) => (index === 0 ? 0 : (step + (steps[index - 1] ?? 0)) / 2));
  const rim = cardWidth * Math.max(0.62, ...steps.map((step) => step / 2));
  const span = clamp(rect.width - 2 * rim, 0, sum(gaps) * cardWidth);
  let x = clamp(middle - span / 2, rect.x + Math.min(rim, rect.width / 2), rect.x + rect.width - rim - span);
  return gaps.map((gap) => (x += gap && (gap * span) / sum(gaps)));
}
