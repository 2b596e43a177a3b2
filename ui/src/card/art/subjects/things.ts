import { box, disc, limb, polar, repeat, rosette } from "../shapes";
import type { Drawing } from "./drawing";

export const blade: Drawing = {
  floats: true,
  mirrored: true,
  body: "M50 -6L58 8L56 56L59 64L55 70Q66 70 74 61Q75 76 56 77L53 79V94L57 99L50 106Z",
  plates: "M50 -3L56.6 8.4L54.6 56L57 64L50 70ZM55 72Q66 72 72 66Q70 74 55 75.5Z",
  seams: "M50 82l3 -1M50 86l3 -1M50 90l3 -1",
  runes: "M50 14V60M50 26l2.5 -3M50 36l2.5 3M50 47l2.5 -3",
  glow: "M50 69L53.5 73.5L50 78Z" + disc(50, 99, 1.8),
  lamp: [50, 73],
};

export const shield: Drawing = {
  floats: true,
  mirrored: true,
  body: "M50 4Q64 16 86 14Q92 70 50 98Z",
  plates: "M50 12Q64 22 80 21Q83 66 50 90Z",
  seams: disc(50, 48, 19) + "M50 17Q64 26 76 25Q77 63 50 84",
  runes: disc(50, 48, 15),
  glow: rosette([50, 48], 4, [22, 4, 10, 4]) + disc(83, 18, 1) + disc(81, 48, 1) + disc(69, 75, 1),
  lamp: [50, 48],
};

export const hammer: Drawing = {
  floats: true,
  mirrored: true,
  body: "M50 2L55 12H66L70 8H82L86 13V39L82 44H70L66 40H56L54 48V90L58 96L50 103Z",
  plates: "M50 15H65V37H50ZM71 11H80L83 15V37L80 41H71Z",
  seams: repeat(6, (i) => `M50 ${64 + i * 4.5}l4 -2`) + "M68 12V40",
  runes: "M50 18L58 26L50 34M77 17V35M58 26H63",
  glow: disc(50, 26, 2.6) + disc(50, 96, 1.6),
  lamp: [50, 26],
};

export const lantern: Drawing = {
  floats: true,
  mirrored: true,
  veil: "M50 34H70L66 80H50Z",
  body:
    "M50 12Q56 13 57 20Q64 30 78 31L74 37H50ZM50 78H70L72 84L60 88L54 94L50 101Z" +
    limb(3.4, 3, 69, 36, 71, 56, 66, 80) +
    limb(1.6, 1.4, 59, 36, 60, 56, 58, 80) +
    limb(2, 2, 50, 14, 56, 8, 55, 1, 50, -1),
  plates: "M50 17Q54 18 55 22Q60 30 70 32H50ZM50 81H68L58 86H50Z",
  glow: "M50 43Q51 53 55 61Q58 72 50 74Z",
  lamp: [50, 63],
};

export const potion: Drawing = {
  floats: true,
  mirrored: true,
  body: "M50 4H57L56 14H61V20H58V36Q80 44 80 67Q78 94 50 95Z",
  plates: "M50 6H55L54 14H50ZM50 60Q62 56 76 62Q77 90 50 91Z",
  seams: "M50 14H58M50 20H58",
  runes: "M50 60Q62 56 76 62M62 43Q70 47 73 54" + disc(53, 48, 1.8),
  glow: rosette([50, 75], 4, [10, 2.6]) + disc(65, 70, 1.8) + disc(61, 83, 1.1) + disc(52, 30, 1),
  lamp: [50, 74],
};

export const book: Drawing = {
  floats: true,
  mirrored: true,
  veil: "M50 76Q56 44 80 32L84 62Q62 62 50 78Z",
  body: "M50 52Q66 38 88 44L90 48H94L99 86Q72 80 56 90H50Z",
  plates: "M50 54Q66 41 86 46L92 79Q68 73 50 85Z",
  seams: "M56 57Q68 49 82 52M56 63Q69 55 83 58M56 69Q70 61 84 64M56 75Q64 70 72 69M50 54V86",
  runes: disc(50, 21, 13) + "M56 42l6 -6",
  glow: rosette([50, 21], 4, [10, 2.5]) + disc(70, 22, 1.2) + disc(76, 10, 0.9),
  lamp: [50, 26],
};

export const sigil: Drawing = {
  floats: true,
  body: rosette([50, 50], 8, [48, 31, 37, 31]) + disc(50, 50, 33),
  plates: repeat(8, (i) => rosette(polar([50, 50], 37, i / 8), 4, [4, 2.6])),
  runes:
    disc(50, 50, 28) + disc(50, 50, 24) + rosette([50, 50], 4, [24]) + box(33, 33, 34, 34) + disc(50, 50, 11),
  glow: rosette([50, 50], 4, [9, 2.6]) + repeat(8, (i) => disc(...polar([50, 50], 26, i / 8), 1.8)),
  lamp: [50, 50],
};

export const orb: Drawing = {
  floats: true,
  mirrored: true,
  body:
    disc(50, 42, 28) + "M50 68H64L56 80L58 88L70 95V98H50Z" + limb(8, 0.5, 56, 76, 76, 66, 84, 46, 79, 28),
  plates: "M50 17A25 25 0 0 1 50 67A19 25 0 0 0 50 17ZM50 90H57L66 95H50Z",
  runes: "M50 27Q64 29 64 42Q63 55 50 57M50 78L54 75",
  glow: rosette([50, 42], 4, [13, 3, 7, 3]),
  lamp: [50, 42],
};

export const trap: Drawing = {
  mirrored: true,
  body:
    "M50 88H72L78 94H96V100H50ZM54 90Q94 80 90 36L85 30L72 30L83 40L68 44L82 51L66 57L78 63L62 69L71 75L56 79Z" +
    disc(50, 88, 9) +
    box(50, 76, 7, 3),
  plates: "M86 32L74 31L85 39ZM84 42L70 44L83 50ZM82 53L68 57L79 62ZM77 65L64 69L72 74Z" + disc(50, 88, 5),
  runes: "M64 84Q87 72 87 42",
  glow: "M50 44L56 55L50 66Z" + disc(50, 88, 1.8) + disc(88, 97, 1),
  lamp: [50, 55],
};
