/** The symbols of playing cards, each 20 units across about the origin, and where pips stand. */

import type { Point } from "./art/brush";
import { disc, rosette } from "./art/shapes";

const STEM = "M0 1Q0.6 8 4 10H-4Q-0.6 8 0 1Z";
const STAR = rosette([0, 0.8], 5, [10.5, 4.4]);

const SUITS = new Map([
  ["spade", "M0 -10C3 -5 9 -2.5 9 2.5C9 7.5 2.5 8 0 3.5C-2.5 8 -9 7.5 -9 2.5C-9 -2.5 -3 -5 0 -10Z" + STEM],
  [
    "heart",
    "M0 -4.5C2 -11.5 9.5 -10 9.5 -3.6C9.5 1.5 3 5 0 10C-3 5 -9.5 1.5 -9.5 -3.6C-9.5 -10 -2 -11.5 0 -4.5Z",
  ],
  ["diamond", "M0 -10.5Q3.4 -4.6 8 0Q3.4 4.6 0 10.5Q-3.4 4.6 -8 0Q-3.4 -4.6 0 -10.5Z"],
  ["club", disc(0, -5.2, 4.7) + disc(-5, 2.2, 4.7) + disc(5, 2.2, 4.7) + disc(0, 0, 2.5) + STEM],
]);

const EMBLEMS = new Map([
  ["sun", rosette([0, 0], 12, [10.5, 6.5])],
  ["moon", "M3 -9.5A10 10 0 1 0 9.5 4A8 8 0 0 1 3 -9.5Z"],
  ["crown", "M-10 -6L-5 0L0 -9L5 0L10 -6L8 8H-8Z"],
]);

export function symbol(name: string): string {
  return SUITS.get(name) ?? EMBLEMS.get(name) ?? STAR;
}

export function isSuit(name: string): boolean {
  return SUITS.has(name);
}

const pairs = (...heights: number[]) =>
  heights.flatMap((y): Point[] => [
    [35, y],
    [65, y],
  ]);
const middle = (...heights: number[]) => heights.map((y): Point => [50, y]);

/** By the number of pips, on a card 100 by 140. */
export const PIPS = new Map<string, Point[]>(
  Object.entries({
    2: middle(32, 108),
    3: middle(32, 70, 108),
    4: pairs(32, 108),
    5: [...pairs(32, 108), ...middle(70)],
    6: pairs(32, 70, 108),
    7: [...pairs(32, 70, 108), ...middle(51)],
    8: [...pairs(32, 70, 108), ...middle(51, 89)],
    9: [...pairs(30, 57, 83, 110), ...middle(70)],
    10: [...pairs(30, 57, 83, 110), ...middle(43, 97)],
  }),
);

/** The headgear of each court card, by its index. */
export const COURTS = new Map(
  Object.entries({
    K: "M40 36L37 22L44 28L50 18L56 28L63 22L60 36Z",
    Q: "M41 36L38 27Q44 31 45 25Q48 28 50 21Q52 28 55 25Q56 31 62 27L59 36Z" + disc(50, 20, 1.8),
    R: "M40 44V35Q40 26 49 25Q50 16 64 20Q56 21 53 26Q60 28 60 35V44L57 36H43Z",
    J: "M39 36Q35 28 48 27Q54 26 58 28Q60 21 67 20Q66 28 62 31L61 36Z",
  }),
);
