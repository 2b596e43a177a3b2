/** A deck of proxies: how many there are of each card, by its name, in each of the game's sections. */

import type { DeckRule, Face, ProxyDeck, ProxyOffer } from "../../api";
import { byCost, type Row } from "../../decks/rows";
import { MAIN } from "../../decks/sections";

type Counts = [string, number][];
export type Proxies = Pick<ProxyDeck, "cards" | "sections">;

export const NO_PROXIES: Proxies = { cards: [], sections: {} };

export function sizeOf(cards: Counts): number {
  return cards.reduce((sum, [, copies]) => sum + copies, 0);
}

/** Each section by its name, with the main deck first. */
export function partsOf({ cards, sections }: Proxies): [string, Counts][] {
  return [[MAIN, cards], ...Object.entries(sections)];
}

function fromParts(parts: [string, Counts][]): Proxies {
  const others = parts.filter(([name, cards]) => name !== MAIN && cards.length > 0);
  return { cards: new Map(parts).get(MAIN) ?? [], sections: Object.fromEntries(others) };
}

export function allOf(deck: Proxies): Counts {
  return partsOf(deck).flatMap(([, cards]) => cards);
}

/** How many of its cards a secret list hides. */
export function hiddenIn(deck: Proxies, rule: DeckRule | null): number {
  const isOpen = (section: string) => rule?.sections.some(({ name, open }) => open && name === section);
  return sizeOf(partsOf(deck).flatMap(([section, cards]) => (isOpen(section) ? [] : cards)));
}

export function withCopies(deck: Proxies, section: string, name: string, change: number): Proxies {
  const parts = new Map(partsOf(deck));
  const counts = new Map(parts.get(section));
  counts.set(name, (counts.get(name) ?? 0) + change);
  parts.set(
    section,
    [...counts].filter(([, copies]) => copies > 0),
  );
  return fromParts([...parts]);
}

/** A card that the set no longer has is left out. */
export function stillIn({ faces }: Pick<ProxyOffer, "faces">, deck: Proxies): Proxies {
  const names = new Set(faces.map(({ name }) => name));
  return fromParts(
    partsOf(deck).map(([section, cards]) => [section, cards.filter(([name]) => names.has(name))]),
  );
}

/** The rows of a deck whose cards are told apart by name alone. */
export function rowsOf(faces: Face[], cards: Counts): Row[] {
  const named = new Map(faces.map((face) => [face.name, face]));
  return byCost(
    cards.flatMap(([name, count]) => {
      const face = named.get(name);
      return face ? [{ design: name, likeness: name, set: "", face, count }] : [];
    }),
  );
}
