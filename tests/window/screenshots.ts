/** Makes the README's pictures in docs/images, by playing a newcomer's first minutes in the real window. */

import { mkdirSync } from "node:fs";

import { concede, MY_MOVE, playOn } from "./table.ts";
import { Window } from "./window.ts";

const FOLDER = "docs/images";
const MOST_BOOSTERS = 8;
const CARDS_ON_SHOW = 16;

const ann = await Window.newPlayer("Ann");
const cardsOnShow = () => ann.count("[data-card] canvas");
try {
  mkdirSync(FOLDER, { recursive: true });
  await ann.resize(1440, 900);

  await ann.click("Open a booster");
  for (let opened = 1; ; opened += 1) {
    for (const step of ["Tear it open", "Turn them all"]) await ann.click(step);
    await ann.see("added to your collection");
    if ((await ann.count("dialog .rare")) > 1 || opened === MOST_BOOSTERS) break;
    await ann.click("Open another");
  }
  await ann.screenshot(`${FOLDER}/booster.png`);

  await ann.click("Play with a starter deck");
  await playOn([ann], async () => (await ann.count(MY_MOVE)) > 0 && (await cardsOnShow()) >= CARDS_ON_SHOW);
  await ann.screenshot(`${FOLDER}/table.png`);
  await concede(ann);

  await ann.go("Decks");
  await ann.click("", "main li button");
  await ann.see("Ready to play");
  await ann.screenshot(`${FOLDER}/deck-builder.png`);
} finally {
  await ann.close();
}
