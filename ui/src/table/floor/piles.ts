/** Looking through a pile. */

import type { Choice, Face, TableCard, TableView, ZoneView } from "../../api";
import { finder } from "../../strings/fold";
import { faceOf } from "../board/words";

export interface Listed {
  card: TableCard;
  /** From the top, counting from 1. */
  position: number;
}

/** The cards that the viewer knows, from the top down, which have every word of `search` on them. */
export function listCards(zone: ZoneView, faces: Face[], search: string): Listed[] {
  const finds = finder(search);
  const matches = ({ card }: Listed) => {
    const face = faceOf(card, faces);
    return face && finds([face.name, face.look.type_line, face.text, card.note].join(" "));
  };
  const ordered = zone.shape === "stack" ? zone.cards.toReversed() : zone.cards;
  return ordered.map((card, index) => ({ card, position: index + 1 })).filter(matches);
}

/** The pile in which the viewer alone has just been shown cards, as by a search. */
export function newlyShown(earlier: TableView, view: TableView): number | undefined {
  const zone = view.zones.findIndex(({ shape, cards }, index) => {
    if (shape !== "stack") return false;
    const unseen = new Set(earlier.zones[index]?.cards.flatMap(({ id, face }) => (face === null ? id : [])));
    return cards.some(({ id, face, face_up }) => face !== null && !face_up && unseen.has(id));
  });
  return zone < 0 || earlier.me !== view.me ? undefined : zone;
}

/** A move of a pile's own menu, and how things stood before it. */
export interface Touch {
  zone: number;
  size: number;
  moves: number;
}

export function touchOf({ actions, zones, moves }: TableView, choice: Choice): Touch | undefined {
  const zone = actions.find(({ index }) => index === choice.action)?.on ?? -1;
  const pile = zones[zone];
  return pile?.shape === "stack" ? { zone, size: pile.cards.length, moves } : undefined;
}

/** A second look shows nothing new. It is known by taking no card, and leaving the top one seen. */
export function wasLookedInto({ zones }: TableView, { zone, size }: Touch): boolean {
  const cards = zones[zone]?.cards ?? [];
  return cards.length === size && (cards.at(-1)?.face ?? null) !== null;
}
