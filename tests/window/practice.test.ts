import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { scratch } from "./homes.ts";
import {
  concede,
  drag,
  LIT_CARD,
  matchOf,
  MY_MOVE,
  playOn,
  reduceMotion,
  RESULT,
  setUp,
  startAgainstBots,
  tableOf,
} from "./table.ts";
import { Window } from "./window.ts";

declare global {
  interface Window {
    watch: { said: string; moved: boolean };
  }
}

/** Notes in the page, until the next dialog, what a screen reader is told and whether anything is animated. */
function keepWatch() {
  const watch = (window.watch = { said: "", moved: false as boolean });
  const observer = new MutationObserver(() => {
    if (document.querySelector("dialog[open]")) return observer.disconnect();
    for (const region of document.querySelectorAll("[role=status], [aria-live]"))
      watch.said += region.textContent;
    watch.moved ||= document.getAnimations().some(({ effect }) => effect?.getComputedTiming().endTime);
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
}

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
    await ann.review("play");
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
    await drag(ann, await ann.find(LIT_CARD), await ann.find(".plate"));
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
    await ann.review("bids");
    await ann.browser.execute(() => document.querySelector<HTMLElement>("[data-move]")?.focus());
    for (const key of [Key.Tab, Key.Tab, Key.Enter, Key.Enter]) await ann.browser.keys(key);
    await ann.see("Ann bids 2.");
    await ann.find(`${LIT_CARD}:focus`);
    await ann.review("board", "spades");
    await ann.browser.execute(keepWatch);
    await ann.until("the result", async () => {
      await ann.browser.keys(Key.Enter);
      return ann.count(RESULT);
    });
    assert.equal((await tableOf(ann)).outcome?.kind, "finished");
    await ann.review("result");
  });

  test("meanwhile the moves were announced, and nothing moved by itself", async () => {
    const { said, moved } = await ann.browser.execute(() => window.watch);
    assert.match(said, /Your move/);
    assert.match(said, /Bot \d plays \w+ of \w+\./);
    assert.equal(moved, false);
  });

  test("its replay is saved, checked and stepped through", async () => {
    await ann.clickAndChoose("Save the replay", replay);
    await ann.see(`Saved as ${replay}`);
    await ann.click("Back to the games");
    await ann.find("button", "Watch again");
    await ann.review("play", "kept");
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
    for (const step of ["Sealed", "Quick shuffle", "Bots only", "Start"]) await ann.click(step);
    await ann.click("", "ul[aria-label='Your packs'] button");
    await ann.see("1 / 10");
    for (const step of ["Build it for me", "Replace it"]) await ann.click(step);
    await ann.find("button", "Ready");
    await ann.review("sealed-deck");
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
    await ann.find("h2", "Cheat caught");
    await ann.see("Ann cheated: a card was swapped");
    await ann.see("A check failed");
    await ann.review("result", "cheat");
    await ann.click("Back to the games");
  });

  test("Hearsay is played to its end", async () => {
    await setUp(ann, "Hearsay", { "Starting life": 2 });
    await ann.click("Quick shuffle");
    await startAgainstBots(ann);
    await ann.click("", "[data-zone='your tales']:not([inert])");
    await ann.find(".tray h2", "your tales");
    await ann.review("tray");
    await ann.browser.keys(Key.Escape);
    await playOn([ann], async () => (await tableOf(ann)).moves > 6 && ann.count(MY_MOVE));
    await ann.review("board");
    await playOn([ann]);
    const { outcome, verified } = await tableOf(ann);
    assert.equal(outcome?.kind, "finished");
    assert.ok(verified.shuffles > 0 && verified.proofs > 0);
  });

  test("playing again sets the same table afresh", async () => {
    const { id, options } = await matchOf(ann);
    await ann.click("Play again");
    await ann.find(`${MY_MOVE} button`, "Keep");
    await ann.until("the old table closed", async () => (await ann.call("open_tables", {})).length === 1);
    const again = await matchOf(ann);
    assert.notEqual(again.id, id);
    assert.deepEqual(again.options, options);
    assert.equal(await ann.count("nav"), 0);
  });
});
