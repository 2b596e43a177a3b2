/** What tells the rarities apart: a metal, and for those who do not see its colour, ornament and a gem's shape. */

import { disc, rosette } from "./art/shapes";

interface Finish {
  light: string;
  metal: string;
  dark: string;
  gemColour: string;
  /** About the origin. */
  gem: string;
  /** The right half, on a card 100 by 140. */
  ornament: string;
}

const BRACKETS =
  "M98.6 24V8Q98.6 1.4 92 1.4H76L81 5.2H88Q94.8 5.2 94.8 12V19Z" +
  "M98.6 122V132Q98.6 138.6 92 138.6H82L86 135H90Q95 135 95 130V126Z";
const SCROLLS =
  "M99 34V8Q99 1 92 1H68Q73 7 81 6Q83 10 88 9L85 15L91 12Q90 17 94 19Q93 28 99 34Z" +
  "M99 116V132Q99 139 92 139H76Q81 133 88 134L87 127L94 128Q93 121 99 116Z";
const STUD = "M97.5 44L100.5 52L97.5 60L94 52Z";
const DIADEM = "M50 -1L54 3L66 1.5Q62 7.5 54.5 7L50 11";
const CREST = "M50 -3.5L54 1.5L59 -2L61 2.5L75 0Q72 6 65 6L67 8.5Q60 10.5 55 8L50 13";
const WING = "M98 36Q103 46 99 53Q103 60 98 70Q92 62 95 56L91 53L95 50Q92 44 98 36Z";

const COMMON: Finish = {
  light: "#b9ab98",
  metal: "#75695b",
  dark: "#3a332d",
  gemColour: "#d9d4cc",
  gem: disc(0, 0, 2.3),
  ornament: "",
};

const FINISHES: Finish[] = [
  COMMON,
  {
    light: "#ffffff",
    metal: "#aebccb",
    dark: "#55627a",
    gemColour: "#7fe3ff",
    gem: rosette([0, 0], 2, [4, 3.2]),
    ornament: BRACKETS,
  },
  {
    light: "#fff4bd",
    metal: "#e0ac3c",
    dark: "#835410",
    gemColour: "#ffd84d",
    gem: rosette([0, 0], 5, [5, 2.4]),
    ornament: SCROLLS + STUD + DIADEM,
  },
  {
    light: "#fff0c8",
    metal: "#ff9440",
    dark: "#a3283c",
    gemColour: "#ff8a5c",
    gem: rosette([0, 0], 4, [5.8, 2.6, 4.4, 2.6]),
    ornament: SCROLLS + WING + CREST,
  },
];

export function finish(tier: number): Finish {
  return FINISHES[tier] ?? COMMON;
}
