/** Homes with a past, made with the command. */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";

import { freehold, scratch } from "./homes.ts";

interface Player {
  home: string;
  key: string;
}

export function newPlayer(name: string): Player {
  const home = scratch(name);
  return { home, key: freehold<{ key: string }>(home, "init", "--name", name).key };
}

/** Runs a command that writes a bundle, and gives the file with the command's answer. */
export function write<Answer>({ home }: Player, ...args: string[]) {
  const file = scratch("bundle.freehold");
  return { file, answer: freehold<Answer>(home, ...args, "-o", file) };
}

export function cardsOf({ home }: Player) {
  return freehold<{ id: string; name: string }[]>(home, "cards");
}

function trade(proposer: Player, partner: Player, ...terms: string[]) {
  const offer = write<{ trade: string }>(proposer, "trade", "offer", "--to", partner.key, ...terms);
  freehold(partner.home, "import", offer.file);
  return write(partner, "trade", "accept", offer.answer.trade, "--yes").file;
}

/** Mallory swaps a card with Ann, and from a copy of her home gives the same card to Ben. */
export function doubleSpend() {
  const [issuer, ann, ben, mallory] = [
    newPlayer("Old Mill Press"),
    newPlayer("Ann"),
    newPlayer("Ben"),
    newPlayer("Mallory"),
  ];
  const set = write<{ set: string }>(issuer, "issuer", "publish", "rules/five-elements");
  for (const player of [ann, mallory]) {
    freehold(player.home, "import", set.file);
    freehold(player.home, "trust", issuer.key);
    const request = write(player, "booster", "request", set.answer.set);
    freehold(player.home, "import", write(issuer, "issuer", "answer", request.file).file);
  }
  const [[lost], [returned]] = [cardsOf(mallory), cardsOf(ann)];
  assert.ok(lost && returned);
  const twin = { ...mallory, home: scratch("twin") };
  cpSync(mallory.home, twin.home, { recursive: true });
  freehold(mallory.home, "import", write(ann, "export").file);
  trade(mallory, ann, "--give", lost.id, "--want", returned.id);
  const evidence = trade(twin, ben, "--give", lost.id);
  return { victim: ann.home, evidence, lost: lost.name, returned: returned.name };
}
