/** Makes the README's pictures in docs/images, by playing a newcomer's first minutes in the real window. */

import { mkdirSync } from "node:fs";

import type { PlayView, TableView } from "../../ui/src/api/generated/index.ts";
import { concede, matchOf, MY_MOVE } from "./table.ts";
import { Window } from "./window.ts";

const FOLDER = "docs/images";
const MOST_BOOSTERS = 8;
/** Ann fills her side of the board, and never starts a fight. */
const LIKED_MOVES = ["Keep", "Spread a rumour", "Play", "End turn", "Take the hit"];

const ann = await Window.newPlayer("Ann");

/** It is Ann's turn, both sides have creatures and secrets, and her hand has something to play. */
function isFullBoard({ zones, me, actions }: TableView): boolean {
  const least = { board: 3, secrets: 1, hand: 3 } as Partial<Record<string, number>>;
  const counts = ({ name, owner }: TableView["zones"][number]) => name === "board" || owner === me;
  return (
    zones.filter(counts).every(({ name, cards }) => cards.length >= (least[name] ?? 0)) &&
    ["Play", "Doubt", "Attack"].every((label) => actions.some((action) => action.label === label))
  );
}

function move(id: string, { step, table: { actions } }: PlayView) {
  const liked = LIKED_MOVES.flatMap((label) => actions.filter((action) => action.label === label));
  const [{ index, picks } = { index: 0, picks: [] }] = [...liked, ...actions];
  const choice = { action: index, picks: picks.map(({ cards, min }) => cards.slice(0, min)) };
  return ann.call("act", { id, step, choice });
}

async function playToFullBoard() {
  for (;;) {
    const { id, play } = await ann.until("Ann's move, or the end", async () => {
      const { id, play } = await matchOf(ann);
      return play && (play.table.outcome ?? play.table.actions.length > 0) && { id, play };
    });
    if (isFullBoard(play.table)) return;
    if (play.table.outcome) {
      await ann.click("Play again");
      await ann.find(MY_MOVE);
    } else await move(id, play);
  }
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
  await playToFullBoard();
  await ann.find(MY_MOVE);
  await ann.until("the spotlight go out", async () => (await ann.count(".spotlight")) === 0);
  await ann.screenshot(`${FOLDER}/table.png`);
  await concede(ann);

  await ann.go("Decks");
  await ann.click("", "main li button");
  await ann.see("Ready to play");
  await ann.screenshot(`${FOLDER}/deck-builder.png`);
} finally {
  await ann.close();
}
