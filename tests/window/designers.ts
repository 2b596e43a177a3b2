/** Sets as a designer would bring them, with a finished picture for every card. */

import { randomBytes } from "node:crypto";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { scratch } from "./homes.ts";
import { png } from "./png.ts";

const [WIDTH, HEIGHT] = [560, 780];

/** A PNG of about 830 KB: rings in a colour of its own, under a grain that does not compress. */
function picture(number: number): Buffer {
  const stride = 1 + 3 * WIDTH;
  const rows = randomBytes(stride * HEIGHT).map((grain, at) => {
    const [x, y] = [(at % stride) - 1, Math.floor(at / stride)];
    if (x < 0) return 0;
    const isLit = Math.floor(Math.hypot(x / 3 - WIDTH / 2, y - HEIGHT / 2) / 60) % 2 === 0;
    return (isLit ? (number * (37 + 50 * (x % 3))) % 232 : 30) + (grain % 20);
  });
  return png(WIDTH, HEIGHT, rows);
}

/** Thirty of Hearsay's cards from `first` on, each with a picture, and a starter called All of one of each. */
export function illustratedSet(name: string, first: number): string {
  const folder = scratch(name);
  cpSync("rules/hearsay/cards", join(folder, "cards"), { recursive: true });
  const [header, ...all] = readFileSync("rules/hearsay/cards.csv", "utf8").split("\n");
  const rows = all.slice(first, first + 30);
  rows.forEach((_, row) => writeFileSync(join(folder, `${row}.png`), picture(1 + first + row)));
  const sheet = [`${header},image`, ...rows.map((line, row) => `${line},${row}.png`)];
  writeFileSync(join(folder, "cards.csv"), sheet.join("\n"));

  const [manifest = ""] = readFileSync("rules/hearsay/set.toml", "utf8").split("[[starters]]");
  writeFileSync(join(folder, "set.toml"), manifest.replace('"Hearsay"', `"${name}"`));
  const starter = rows.map((line) => `"${line.split(",")[0]}" = 1`).join("\n");
  appendFileSync(join(folder, "set.toml"), `[[starters]]\nname = "All"\n[starters.cards]\n${starter}\n`);
  return folder;
}
