/** Sets as a designer would bring them, with a finished picture for every card. */

import { randomBytes } from "node:crypto";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";

import { scratch } from "./homes.ts";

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
  const chunk = (kind: string, data: Uint8Array) => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(kind), data, Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  const header = Buffer.from([0, 0, WIDTH >> 8, WIDTH, 0, 0, HEIGHT >> 8, HEIGHT, 8, 2, 0, 0, 0]);
  const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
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
