import { box, disc, limb, polar, repeat, rosette } from "../shapes";
import type { Drawing } from "./drawing";

export const tower: Drawing = {
  mirrored: true,
  body: "M50 -4L61 19H58V28H63V23H66V34L61 39L63 68H70V56L67 53V50L75 32L83 50V53L80 56L82 88L92 93L96 100H50Z",
  plates: "M50 -2L59 18H50ZM50 40H58L60 78H50ZM75 35L81 50H75ZM74 57H78L79 88H74Z",
  seams: "M50 30H65M50 37H62M54 58h6M50 66h6M63 73H81M64 82h8",
  glow: "M50 21Q53 21 53 24V28H50ZM50 45Q52.5 45 52.5 48V54H50ZM50 83Q56 84 56 91V99H50Z" + box(74, 61, 2, 5),
  lamp: [50, 24],
};

export const gate: Drawing = {
  mirrored: true,
  veil: "M50 30H72V96H50Z",
  body: "M50 4L58 12H78L92 6L88 19H82V26L85 30L82 34L84 88L90 90V95H96V100H50V94H68V52Q67 34 50 30Z",
  plates: "M50 15H78L87 11L85 17H50ZM72 38H79L80 86H72ZM50 21H56L54 29H50Z",
  seams: "M57 22H82M71 52H82M71 68H83M68 89H84M62 33L67 25",
  runes: "M76 42v6M74 57l2 4l2 -4M76 73l2 4l-2 4l-2 -4ZM50 46A14 18 0 0 1 50 82",
  glow: rosette([50, 64], 4, [11, 2.5]),
  lamp: [50, 64],
};

const crownOfLeaves = (size: number, lift: number) =>
  repeat(11, (i) => {
    const [x, y] = polar([50, 42], 34, (i - 5) / 19);
    return rosette([50 + (x - 50) * 1.12, y + 6 - lift + (i % 2) * 5], 9, [size, size * 0.86, size * 0.95]);
  });

export const tree: Drawing = {
  veil: crownOfLeaves(14, 4) + disc(50, 34, 30, 16),
  body:
    "M26 100Q42 94 42 76Q43 64 38 54H62Q57 66 58 78Q59 94 76 100Z" +
    limb(10, 1, 45, 62, 33, 49, 14, 45) +
    limb(10, 1, 55, 62, 68, 50, 87, 44) +
    limb(10, 1, 48, 58, 42, 38, 30, 24) +
    limb(10, 1, 53, 58, 58, 36, 69, 22) +
    limb(4, 1, 56, 42, 50, 28, 51, 15) +
    crownOfLeaves(8, -3),
  seams: "M46 62Q48 80 42 96M55 64Q53 82 60 97",
  glow:
    "M50 71Q55 78 50 86Q46 78 50 71Z" +
    repeat(7, (i) => disc(...polar([50, 46], 24 + (i % 2) * 9, (i - 3) / 12), 1.3)),
  lamp: [50, 78],
};

export const flower: Drawing = {
  mirrored: true,
  veil: "M50 62Q74 70 96 52Q76 42 50 60ZM50 60Q80 56 88 26Q62 30 50 58ZM50 60Q74 44 70 12Q50 26 50 58Z",
  body: "M50 8Q66 32 58 52L50 62ZM50 56Q62 56 70 62Q60 68 52 67L52 100H50ZM50 98Q58 76 86 78Q76 98 50 100Z",
  plates: "M50 14Q62 34 55 50L50 57ZM54 96Q62 80 82 80Z",
  runes: "M60 50Q66 36 67 24M64 53Q76 44 81 33M70 59Q80 58 87 53",
  glow: "M50 34Q55 45 50 54Z" + disc(61, 6, 1.2) + disc(82, 15, 1),
  lamp: [50, 44],
};

export const ship: Drawing = {
  veil: "M34 12Q54 4 68 14Q62 40 72 70H36Q26 40 34 12ZM76 36L92 40Q88 54 94 66H76Q72 50 76 36ZM28 26Q12 46 8 68H28Q22 48 28 26Z",
  body:
    "M0 62Q12 78 30 79H72L76 72H98Q96 92 82 100H24Q8 90 0 62ZM51 -2L66 2L51 6Z" +
    box(49.5, -2, 2, 84) +
    box(80, 30, 1.6, 44) +
    box(27, 22, 1.6, 58) +
    repeat(4, (i) => limb(1.3, 1, 32 + i * 0.6, 24 + i * 13, 50, 21 + i * 14, 66 + i, 25 + i * 13)),
  plates: "M8 76Q18 83 30 83H74L78 76H96L95 80H80L76 87H28Q16 86 8 76Z",
  glow: repeat(5, (i) => disc(32 + i * 10, 91, 1.4)) + disc(97, 66, 2.2),
  lamp: [97, 66],
};
