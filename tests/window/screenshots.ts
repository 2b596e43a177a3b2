/** Makes the README's pictures in docs/images, by playing a newcomer's first minutes in the real window. */

import { mkdirSync } from "node:fs";

import { concede, MY_MOVE, playOn, tableOf } from "./table.ts";
import { Window } from "./window.ts";

const FOLDER = "docs/images";
const MOST_BOOSTERS = 8;
const CARDS_IN_PLAY = 4;

const ann = await Window.newPlayer("Ann");

async function boardIsBusy() {
  if ((await ann.count(MY_MOVE)) === 0) return false;
  const rows = (await tableOf(ann)).zones.filter(({ shape }) => shape === "row");
  return rows.flatMap(({ cards }) => cards).length >= CARDS_IN_PLAY;
}

try {
  mkdirSync(FOLDER, { recursive: true });
  await ann.resize(1440, 900);

  await ann.click("Open a booster");
  for (let opened = 1; ; opened += 1) {
    for (const step of ["Tear it open", "Turn them all"]) await ann.click(step);
    await ann.see("added to your collection");
    if ((await ann.count("dialog .rare")) > 0 || opened === MOST_BOOSTERS) break;
    await ann.click("Open another");
  }
  await ann.screenshot(`${FOLDER}/booster.png`);

  await ann.click("Play with a starter deck");
  await ann.find(MY_MOVE);
  await playOn([ann], boardIsBusy);
  await ann.screenshot(`${FOLDER}/table.png`);
  await concede(ann);

  await ann.go("Decks");
  await ann.click("", "main li button");
  await ann.see("Ready to play");
  await ann.screenshot(`${FOLDER}/deck-builder.png`);
} finally {
  await ann.close();
}
