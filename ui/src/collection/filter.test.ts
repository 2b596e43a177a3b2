import { expect, test } from "vitest";

import type { DesignStack } from "../api";
import { type Filter, kindKey, NO_FILTER, select } from "./filter";
import { kinds } from "./traits";

function design(name: string, keywords: string, art: string) {
  const look = { subject: art, type_line: "Town · creature", flavour: "", badges: [] };
  const face = { name, rarity: "common", text: keywords, values: { keywords, art }, look };
  return { face, copies: [{}] } as unknown as DesignStack;
}

const BINDER = [
  design("Paper Moth", "Flying", "moth"),
  design("Ember Kite", "Flying, Swift", "moth"),
  design("Brewer's Dray", "", "ox"),
  design("Éowyn’s Mare", "Swift", "ox"),
];

const found = (filter: Partial<Filter>) =>
  select(BINDER, { ...NO_FILTER, ...filter }).map(({ face }) => face.name);

test("a kind finds the cards that list it among others", () => {
  expect(found({ kind: kindKey("keywords", "Flying") })).toEqual(["Paper Moth", "Ember Kite"]);
});

test("the kinds on offer are single words, and no tags for art", () => {
  expect(kinds(BINDER.map(({ face }) => face))).toEqual([["keywords", ["Flying", "Swift"]]]);
});

test.each([
  ["brewer’s", ["Brewer's Dray"]],
  ["brewers", ["Brewer's Dray"]],
  ["eowyn's", ["Éowyn’s Mare"]],
  ["moth", ["Paper Moth"]],
  ["ox", []],
  ["swift town", ["Ember Kite", "Éowyn’s Mare"]],
])("a search for %s reads what is on the cards", (search, names) => {
  expect(found({ search })).toEqual(names);
});
