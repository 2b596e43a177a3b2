/**
 * Follows cards from one position to the next, so that they glide.
 * A shuffle renames cards; each new one then takes over the picture of one that has gone.
 */

import type { TableCard, TableView, ZoneView } from "../../api";

export interface Track {
  /** Names the card's picture for as long as it is on the table. */
  key: number;
  card: TableCard;
  zone: ZoneView;
  /** The seat whose zone it left to enter this one. */
  from?: number;
  /** Another seat's zone, where it lay hidden until the last move turned it face up. */
  shownFrom?: ZoneView;
}

export type Tracks = ReadonlyMap<number, Track>;

type Sighting = Pick<Track, "card" | "zone">;

const sameZone = (one: ZoneView, other: ZoneView) => one.name === other.name && one.owner === other.owner;

/** From the likeliest kinship to the least. */
const KINSHIPS: ((gone: Sighting, come: Sighting) => boolean)[] = [
  (gone, come) => sameZone(gone.zone, come.zone) && gone.card.face === come.card.face,
  (gone, come) => gone.zone.owner === come.zone.owner && (gone.card.face === null || come.card.face === null),
  (gone, come) => gone.card.face === null || come.card.face === null,
];

let keys = 0;

/** Gives a function to call with each position in turn. */
export function tracker(): (view: TableView) => Tracks {
  let tracks: Tracks = new Map();
  return (view) => (tracks = follow(tracks, view));
}

function follow(earlier: Tracks, view: TableView): Tracks {
  const sightings = view.zones.flatMap((zone) => zone.cards.map((card) => ({ card, zone })));
  const forebears = withHeirs(earlier, sightings);
  return new Map(
    sightings.map(({ card, zone }) => {
      const was = forebears.get(card.id);
      const left = was && !sameZone(was.zone, zone) ? was.zone : undefined;
      const from = left ? (left.owner ?? undefined) : was?.from;
      const isShown = was && card.face_up && !was.card.face_up && (was.zone.owner ?? view.me) !== view.me;
      const shownFrom = isShown ? was.zone : undefined;
      return [card.id, { key: was?.key ?? (keys += 1), card, zone, from, shownFrom }];
    }),
  );
}

function withHeirs(earlier: Tracks, sightings: Sighting[]): Tracks {
  const present = new Set(sightings.map(({ card }) => card.id));
  const gone = [...earlier.values()].filter(({ card }) => !present.has(card.id));
  const forebears = new Map(earlier);
  for (const isKin of KINSHIPS) {
    for (const come of sightings.filter(({ card }) => !forebears.has(card.id))) {
      const index = gone.findIndex((track) => isKin(track, come));
      const [forebear] = index < 0 ? [] : gone.splice(index, 1);
      if (forebear) forebears.set(come.card.id, forebear);
    }
  }
  return forebears;
}
