import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { scratch } from "./homes.ts";
import {
  concede,
  LIT_CARD,
  MY_MOVE,
  playOn,
  reduceMotion,
  setUp,
  startAgainstBots,
  tableOf,
} from "./table.ts";
import { Window } from "./window.ts";

describe("one player and the bots", () => {
  let ann: Window;
  const replay = scratch("match.freehold-replay");

  async function myCards(name: string) {
    const { zones, me } = await tableOf(ann);
    return zones.find((zone) => zone.name === name && zone.owner === me)?.cards.length;
  }

  before(async () => (ann = await Window.newPlayer("Ann")));
  after(() => ann.close());

  test("practice starts in one click, and its rules are at hand", async () => {
    await ann.go("Play");
    await ann.find("button", "Practise Spades");
    await ann.review("games");
    await ann.click("Practise Five Elements");
    await ann.find(MY_MOVE);
    await ann.click("Rules");
    await ann.find("h2", "How to play Five Elements");
    await ann.review("rules");
    await ann.click("Close");
  });

  test("one click only chooses a card, and a drag plays it", async () => {
    await ann.settle();
    await (await ann.find(LIT_CARD)).moveTo();
    await ann.find(".zoom");
    await ann.click("", LIT_CARD);
    await ann.find("button", "Confirm: Place");
    await ann.click("Cancel");
    assert.equal(await myCards("row"), 0);
    await (await ann.find(LIT_CARD)).dragAndDrop({ x: 30, y: -200 }, { duration: 200 });
    await ann.until("the card in my row", async () => (await myCards("row")) === 1);
  });

  test("a match that was left is resumed, and conceded", async () => {
    for (const step of ["Leave the table", "Step away", "Resume"]) await ann.click(step);
    await ann.find(MY_MOVE);
    assert.equal(await myCards("row"), 1);
    await concede(ann);
    await ann.find("button", "Watch again");
  });

  test("four seats play Spades, and the keyboard is enough", async () => {
    await reduceMotion(ann);
    await setUp(ann, "Spades", { "Most deals": 1 });
    await ann.click("Five tricks only");
    await ann.review("setup");
    await startAgainstBots(ann);
    assert.equal(await ann.count(".plate"), 4);
    await ann.review("bidding");
    await ann.browser.execute(() => document.querySelector<HTMLElement>("[data-move]")?.focus());
    for (const key of [Key.Tab, Key.Tab, Key.Enter, Key.Enter]) await ann.browser.keys(key);
    await ann.see("Ann bids 2.");
    await ann.find(`${LIT_CARD}:focus`);
    for (const key of [Key.Enter, Key.Enter]) await ann.browser.keys(key);
    await ann.until("a card played", async () => (await myCards("hand")) === 12);
    await ann.find(MY_MOVE);
    await ann.review("spades");
    await playOn([ann]);
    assert.equal((await tableOf(ann)).outcome?.kind, "finished");
    await ann.review("result");
  });

  test("its replay is saved, checked and stepped through", async () => {
    await ann.clickAndChoose("Save the replay", replay);
    await ann.see(`Saved as ${replay}`);
    await ann.click("Back to the games");
    await ann.find("button", "Watch again");
    await ann.review("kept");
    await ann.clickAndChoose("Open a replay", replay);
    await ann.see("Position 0 of");
    for (let step = 0; step < 6; step += 1) await ann.click("One step on");
    await ann.see("Ann bids 2.");
    await ann.review("replay");
    await ann.click("To the end");
    await ann.find("h2", "");
    await ann.click("Close the replay");
  });

  test("a damaged replay gets one sentence", async () => {
    writeFileSync(replay, "not a replay");
    await ann.clickAndChoose("Open a replay", replay);
    await ann.find("[role=alert]");
    await ann.click("Dismiss");
  });

  test("a sealed deck is built from the match's own packs", async () => {
    await setUp(ann, "Five Elements");
    for (const step of ["Sealed", "elgamal", "Bots only", "Start"]) await ann.click(step);
    await ann.click("", "ul[aria-label='Your packs'] button");
    await ann.see("1 / 10");
    await ann.click("Build it for me");
    await ann.find("button", "Ready");
    await ann.review("sealed");
    await ann.click("Ready");
    await ann.find(MY_MOVE);
  });

  test("a cheat is named, loudly", async () => {
    // No window can be made to cheat, so the node's word for a concession is rewritten on its way to the page.
    await ann.browser.execute(() => {
      const fetch = window.fetch;
      window.fetch = async (...request) => {
        const response = await fetch(...request);
        const cheated = '"kind":"cheated","step":4,"reason":"a card was swapped"';
        return new Response((await response.text()).replace('"kind":"conceded"', cheated), response);
      };
    });
    for (const step of ["Leave the table", "Concede"]) await ann.click(step);
    await ann.find("h2", "Caught cheating");
    await ann.see("Ann cheated: a card was swapped");
    await ann.see("A check failed");
    await ann.review("cheat");
    await ann.click("Back to the games");
  });

  test("Hearsay is played to its end", async () => {
    await setUp(ann, "Hearsay", { "Starting life": 2 });
    await ann.click("elgamal");
    await startAgainstBots(ann);
    await ann.click("", "[data-zone='your tales']:not([inert])");
    await ann.find(".tray h2", "your tales");
    await ann.review("pile");
    await ann.browser.keys(Key.Escape);
    await playOn([ann], async () => (await tableOf(ann)).moves > 6);
    await ann.review("hearsay");
    await playOn([ann]);
    const { outcome, verified } = await tableOf(ann);
    assert.equal(outcome?.kind, "finished");
    assert.ok(verified.shuffles > 0 && verified.proofs > 0);
  });
});
