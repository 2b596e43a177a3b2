import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { scratch } from "./homes.ts";
import { matchOf, quietPlayer, RESULT, setUp, tableOf } from "./table.ts";
import { Window } from "./window.ts";

const BEN = 1;
const SIDEBOARD = "ul[aria-label=Sideboard] button";

describe("a secret best of three at the open table", () => {
  let ann: Window;
  let ben: Window;
  let series: string;
  let names: string[];

  /** The names in a seat's hand, as far as `window` can see them. */
  async function handOf(window: Window, seat: number) {
    const { zones, faces } = await tableOf(window);
    const cards = zones.find(({ name, owner }) => name === "hand" && owner === seat)?.cards ?? [];
    return cards.map(({ face }) => faces[face ?? -1]?.name).toSorted();
  }

  async function concedeGame(window: Window, game: number) {
    await window.find("button", "Draw a card");
    for (const step of ["Concede…", `Concede game ${game}`]) await window.click(step);
  }

  before(async () => {
    [ann, ben] = await Promise.all([quietPlayer("Ann"), quietPlayer("Ben")]);
    ben.byKeys = true;
  });
  after(() => Promise.all([ann.close(), ben.close()]));

  test("the invitation says what the host chose, and the guest pastes a deck with a sideboard", async () => {
    await setUp(ann, "Open Table", { "Cards in the first hand": 16 });
    await ann.select("Set", "Hearsay");
    await ann.click("Best of 3");
    await ann.see("it hides among");
    await ann.review("setup", "series");
    await ann.click("Open the table");
    const ticket = await ann.ticket();
    await ann.review("room", "series");

    await ben.go("Play");
    await ben.click("Join a table");
    await ben.review("join-table");
    await ben.fill("Ticket", ticket);
    await ben.click("Look at the table");
    for (const words of ["Best of 3.", "Secret lists."]) await ben.see(words);
    series = (await matchOf(ben)).id;
    const { faces } = await ben.call("proxy_offer", { table: { kind: "open", id: series } });
    // The whole deck is the first hand, so the hand tells which deck is being played.
    names = faces.slice(0, 11).map(({ name }) => name);
    const lines = names.map((name) => `2 ${name}`);
    await ben.click("Paste a list");
    await ben.fill("Paste a deck list", lines.toSpliced(8, 0, "Sideboard").join("\n"));
    await ben.see("22 cards found (Deck: 16, Sideboard: 6)");
    await ben.review("proxy-list");
    for (const step of ["Use this list", "Build"]) await ben.click(step);
    await ben.find("dialog section *", "Sideboard");
    await ben.review("proxy-builder");
    await ben.click("Done");
    await ben.review("room", "series-invited");
    await ben.click("Sit down");
  });

  test("the table shows the score, and how many cards each deck hides among", async () => {
    await ann.find("button", "Draw a card");
    await ann.review("open-table");
    const { seats, faces } = await tableOf(ann);
    assert.ok(faces.filter(({ owner }) => owner === BEN).length > 2 * names.length);
    await ann.click("Secret lists");
    await ann.see(`Ben's deck hides among ${seats[BEN]?.hides_among?.toLocaleString("en")} cards`);
    await ann.review("secrecy");
    await ann.click("Close");
  });

  test("the loser of a game sideboards by keyboard, and a restart loses none of it", async () => {
    await concedeGame(ben, 1);
    await ann.find("h2", "Game 1 won");
    await ann.click("Next game");
    await ann.see("Waiting for Ben");
    await ann.review("open-table", "ready");
    await ben.find(`${RESULT} strong`, "Ann is ready");
    await ben.review("result", "game-lost");
    await ben.press("Sideboard");
    await ben.press("Take out", "button[tabindex='0']");
    await ben.see("0 in, 1 out");
    await ben.press("Back to the last deck");
    await ben.see("The same deck as last game");
    await ben.press("Bring in", SIDEBOARD);
    for (const key of [Key.ArrowRight, Key.Enter]) await ben.browser.keys(key);
    await ben.see("2 in, 0 out");
    await ben.until("it saved", async () => (await matchOf(ben)).play?.deck_so_far?.length === 18);

    await ben.close();
    ben = await Window.launch(ben.home);
    ben.byKeys = true;
    await ben.unlock();
    await ben.go("Play");
    await ben.click("Resume");
    await ben.see("2 in, 0 out");
  });

  test("the next game is played with the new deck", async () => {
    await ben.settle();
    await (await ben.find("button", `Take out ${names[0]},`)).doubleClick();
    await ben.see("2 in, 2 out");
    await ben.review("sideboard");
    await ben.click("Ready for game 2");
    await ben.find("button", "Draw a card");
    const hand = await handOf(ben, BEN);
    const copiesOf = (some: string[]) => hand.filter((name) => some.includes(name ?? "")).length;
    assert.deepEqual([names.slice(0, 1), names.slice(1, 8), names.slice(8)].map(copiesOf), [0, 14, 2]);
    assert.deepEqual(await handOf(ann, BEN), Array(16).fill(undefined));
  });

  test("the result shows every game", async () => {
    await concedeGame(ann, 2);
    await ann.click("Next game");
    await ben.click("Keep my deck");
    await concedeGame(ann, 3);
    await ann.find("h2", "Defeat");
    await ben.find("h2", "Victory");
    await ben.see("Ann 1 – 2 Ben");
    assert.equal(await ben.count(`${RESULT} ol li`), 3);
  });

  test("the guest asks for a rematch, and both are taken to the new table", async () => {
    await ben.press("Rematch");
    await ann.see("Ben asks for a rematch");
    await ann.review("result", "series");
    await ann.click("Accept the rematch");
    for (const window of [ann, ben]) {
      await window.find("button", "Draw a card");
      await window.until("the old table left", async () => (await matchOf(window)).id !== series);
      assert.deepEqual((await tableOf(window)).series?.wins, [0, 0]);
    }
    await ann.click("Concede…");
    await ann.review("conceding");
    await ann.click("Concede the series");
    await ben.find("h2", "Victory");
    await ben.click("Back to the games");
  });

  test("my replay shows my hand and no other, and agrees with my rival's", async () => {
    await ben.click("Watch again", "li:last-child button");
    await ben.see("It shows your own hand");
    await ben.click("Game 2");
    await ben.find("[aria-current=true]", "Game 2");
    await ben.find("[data-card]", names[1]);
    await ben.find("[data-card]", "Face-down card, Ann's hand");
    await ben.review("replay", "series");

    const path = scratch("anns.freehold-replay");
    await ann.call("save_replay", { id: series, path });
    await ben.clickAndChoose("Compare with another replay", path);
    await ben.see("The replays agree");
    await ben.review("comparison");
  });
});
