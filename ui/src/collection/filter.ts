/** Searching, filtering and sorting a binder. */

import type { DesignStack } from "../api";
import { fold } from "../strings/fold";
import { cost, tier, traitsOf } from "./traits";

const SHOWN = {
  owned: (copies: number) => copies > 0,
  all: () => true,
  missing: (copies: number) => copies === 0,
  spare: (copies: number) => copies > 1,
};

const names = new Intl.Collator(undefined, { numeric: true });

const ORDERS = {
  set: () => 0,
  name: (a, b) => names.compare(a.face.name, b.face.name),
  rarity: (a, b) => tier(b.face) - tier(a.face),
  cost: (a, b) => (cost(a.face) ?? 0) - (cost(b.face) ?? 0),
  copies: (a, b) => b.copies.length - a.copies.length,
} satisfies Record<string, (a: DesignStack, b: DesignStack) => number>;

/** An empty text means "any". */
export interface Filter {
  search: string;
  set: string;
  rarity: string;
  /** A column and its value, joined by `kindKey`. */
  kind: string;
  shown: keyof typeof SHOWN;
  order: keyof typeof ORDERS;
}

export const NO_FILTER: Filter = { search: "", set: "", rarity: "", kind: "", shown: "owned", order: "set" };

export function kindKey(column: string, value: string): string {
  return `${column}\n${value}`;
}

export function select(stacks: DesignStack[], filter: Filter): DesignStack[] {
  const words = fold(filter.search).split(/\s+/).filter(Boolean);
  const matches = (stack: DesignStack) =>
    SHOWN[filter.shown](stack.copies.length) &&
    (!filter.set || stack.set === filter.set) &&
    (!filter.rarity || stack.face.rarity === filter.rarity) &&
    (!filter.kind || traitsOf(stack.face).some((entry) => kindKey(...entry) === filter.kind)) &&
    words.every((word) => wordsOn(stack).includes(word));
  return stacks.filter(matches).sort(ORDERS[filter.order]);
}

const searchTexts = new WeakMap<DesignStack, string>();

/** What can be read on a card. Its other columns, such as the tags that choose its art, are not searched. */
function wordsOn(stack: DesignStack): string {
  const { name, rarity, text, look } = stack.face;
  const words =
    searchTexts.get(stack) ??
    fold(
      [name, rarity, text, look.type_line, look.flavour, ...look.badges.map(({ value }) => value)].join(" "),
    );
  searchTexts.set(stack, words);
  return words;
}
