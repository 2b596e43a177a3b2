/** Matching a game's glossary to a card: the words on it, and why it cannot be played. */

import type { Face, Glossary, TableCard, TableView, Unplayable, ZoneView } from "../api";
import { solo } from "../strings/solo";

export type Meaning = [word: string, meaning: string];

const MOST_WORDS = 4;

const wordsIn = (text: string) =>
  ` ${text
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .join(" ")
    .trim()}`;

/** The glossary's words that stand on a card, perhaps with an ending, in the order that they are read. */
export function wordsOn({ words }: Glossary, face: Face, card?: TableCard): Meaning[] {
  const text = `${wordsIn([...(card?.badges ?? []), face.text].join(" "))} `;
  const placeOf = (word: string) =>
    Math.min(
      ...["", "s", "d", "ed"]
        .map((ending) => text.indexOf(`${wordsIn(word)}${ending} `))
        .filter((place) => place >= 0),
    );
  return Object.entries(words)
    .map(([word, meaning = ""]) => ({ word, meaning, place: placeOf(word) }))
    .filter(({ word, place }) => place < Infinity && wordsIn(word).trim() !== "")
    .toSorted((one, other) => one.place - other.place)
    .slice(0, MOST_WORDS)
    .map(({ word, meaning }) => [word, meaning]);
}

/** For one of the viewer's own cards that no move plays. A move that takes any card unseen does not play it. */
export function whyUnplayable(glossary: Glossary, view: TableView, card: TableCard): string | undefined {
  const zone = view.zones.find(({ cards }) => cards.some(({ id }) => id === card.id));
  const face = view.faces[card.face ?? -1];
  if (!zone || !face || view.me === null || zone.owner !== view.me || view.open_floor || view.outcome) return;
  const playable = view.actions.flatMap(({ picks: [pick] }) =>
    pick && (pick.reveals || zone.sees === "all") ? pick.cards : [],
  );
  if (playable.includes(card.id)) return;

  const values = new Map(Object.entries({ ...face.values, ...card.values }));
  const stats = new Map(view.seats[view.me]?.stats.map(({ label, value }) => [label, value]));
  const reason = glossary.reason.find((reason) => fits(reason, { view, zone, card, values, stats }));
  if (reason)
    return reason.say.replace(/\{([^{}]+)\}/g, (all, name) => values.get(name) ?? stats.get(name) ?? all);
  if (zone.shape !== "fan") return;
  if (view.seats.some(({ choosing }) => choosing) && !view.seats[view.me]?.choosing)
    return solo.notes.notYourMove;
  return zone.cards.some(({ id }) => playable.includes(id)) ? solo.notes.notAllowed : undefined;
}

interface Case {
  view: TableView;
  zone: ZoneView;
  card: TableCard;
  values: Map<string, string | undefined>;
  stats: Map<string, string>;
}

function fits(reason: Unplayable, { view, zone, card, values, stats }: Case): boolean {
  const { offered, badge, aims, exceeds, count } = reason;
  const counted = view.zones
    .filter(
      ({ name, owner }) => name === count?.zone && (owner === null || (owner !== view.me) === count.rivals),
    )
    .flatMap(({ cards }) => cards).length;
  return (
    reason.zone === zone.name &&
    (offered.length === 0 || view.actions.some(({ label }) => offered.includes(label))) &&
    Object.entries(reason.values).every(([column, value]) => values.get(column) === value) &&
    (badge === null || card.badges.includes(badge)) &&
    (aims === null || aims === (card.target !== null)) &&
    (!exceeds || Number(values.get(exceeds.column)) > Number(stats.get(exceeds.stat)) + exceeds.by) &&
    counted >= (count?.min ?? 0) &&
    counted <= (count?.max ?? Infinity)
  );
}
