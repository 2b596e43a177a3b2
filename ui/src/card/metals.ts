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
  "M98 20V8Q98 2 92 2H80L84 5.5Q94.5 4 94.5 16Z M98 124V132Q98 138 92 138H84L87 135Q95 136 95 127Z";
const SCROLLS =
  "M98 30V8Q98 2 92 2H70Q74 8 82 7Q80 12 85 13Q84 9 88 9L91 12Q91 16 87 15Q88 20 93 18Q92 26 98 30Z" +
  "M98 118V132Q98 138 92 138H78Q82 133 88 134L94 128Q93 122 98 118Z M98 46L93 53L98 60Z";
const DIADEM = "M50 0L54 3.5L64 2Q60 8 54 7.5L50 12Z";
const WINGS =
  "M50 -3L54 2L59 -1.5L61 3L74 1Q70 7 64 7L67 9.5Q60 12 55 9L50 15Z M99.5 34L92 41L96 43L91 53L96 63L92 65L99.5 72Z";

const COMMON: Finish = {
  light: "#a39a8e",
  metal: "#5f5850",
  dark: "#2b2724",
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
    ornament: SCROLLS + DIADEM,
  },
  {
    light: "#fff0c8",
    metal: "#ff9440",
    dark: "#a3283c",
    gemColour: "#ff8a5c",
    gem: rosette([0, 0], 4, [5.8, 2.6, 4.4, 2.6]),
    ornament: SCROLLS + WINGS,
  },
];

export function finish(tier: number): Finish {
  return FINISHES[tier] ?? COMMON;
}
