import { expect, test } from "vitest";

import type { EventPlayer } from "../../api";
import { inWords, scoresFor } from "./scores";

const PLAYERS = [{ name: "Ann" }, { name: "Ben" }] as EventPlayer[];

test.each([
  [0, 1, ["Ann won 1–0."]],
  [1, 3, ["Ben won 2–0.", "Ben won 2–1.", "Ben won 1–0."]],
  ["draw", 1, ["A draw."]],
  ["draw", 3, ["A draw.", "A draw, 1–1."]],
  ["nobody", 5, ["Both lose."]],
] as const)("the verdict %s in a best of %i can be %j", (verdict, bestOf, words) => {
  expect(scoresFor(verdict, bestOf).map((score) => inWords(score, PLAYERS))).toEqual(words);
});
