import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { matchOf, OFFERED, quietPlayer } from "./table.ts";
import type { Window } from "./window.ts";

const SUPPLY = "ul[aria-label='Your packs'] button";
const PACK_SIZE = 5;
const PACKS = 2;

describe("a draft of two windows and two bots", () => {
  let ann: Window;
  let ben: Window;

  /** Of two windows only one is in front, and `:focus` matches nothing in the other. */
  const hasFocus = (window: Window, selector: string) =>
    window.browser.execute((selector) => !!document.activeElement?.matches(selector), selector);

  async function pickByKeyboard(window: Window) {
    await window.until("the focus on a new pack", () => hasFocus(window, OFFERED));
    for (const key of [Key.End, Key.Enter]) await window.browser.keys(key);
  }

  async function onlyPool(window: Window) {
    const [{ id } = { id: "" }] = await window.call("pools", {});
    return window.call("pool", { id });
  }

  before(async () => {
    [ann, ben] = await Promise.all([quietPlayer("Ann"), quietPlayer("Ben")]);
    for (const window of [ann, ben]) {
      await window.go("Play");
      window.byKeys = true;
    }
  });
  after(() => Promise.all([ann.close(), ben.close()]));

  test("the guest is told that the host sees its bots' packs", async () => {
    await ann.click("Draft");
    await ann.select("Cards", "Five Elements");
    await ann.click("4", "[aria-label=Seats] label");
    await ann.click(`${PACKS}`, "[aria-label='Packs each'] label");
    await ann.click("Friends");
    await ann.see("You, 1 friend and 2 bots open 2 packs of 5 cards each");
    await ann.review("draft-setup");
    await ann.click("Open the table");
    await ben.click("Join a table");
    await ben.fill("Ticket", await ann.ticket());
    await ben.click("Look at the table");
    await ben.see("The host can see its bots' packs");
    await ben.review("room", "draft");
    await ben.click("Sit down");
  });

  test("a double click picks one card, and the table shows who is still picking", async () => {
    await ann.doubleClick(OFFERED);
    await ann.see("Waiting for Ben");
    await ann.review("draft", "waiting");
    await pickByKeyboard(ben);
    await ann.see(`Pack 1 of ${PACKS} · Pick 2 of ${PACK_SIZE}`);
    await ann.find(OFFERED);
    assert.deepEqual([await ann.count("[data-pile]"), await ann.count("[aria-pressed=true]")], [1, 0]);
    await ann.review("draft");
  });

  test("the rest is drafted by keyboard, and each home keeps its own picks", async () => {
    // A pack's last card comes unasked.
    for (let picked = 1; picked < PACKS * (PACK_SIZE - 1); picked += 1)
      await Promise.all([ann, ben].map(pickByKeyboard));
    await ann.find("button", "Build your deck");
    await ann.review("draft-end");
    for (const window of [ann, ben]) {
      await window.find("button", "Build your deck");
      const shown = await window.browser.execute(() =>
        [...document.querySelectorAll<HTMLElement>("[data-pile]")].map(({ dataset }) => dataset.pile),
      );
      const { pool } = (await onlyPool(window)).building;
      assert.equal(pool.length, PACKS * PACK_SIZE);
      assert.deepEqual(new Set(shown), new Set(pool.map(({ name }) => name)));
      await window.click("Build your deck");
    }
  });

  test("a half-built deck is saved, and cannot be played yet", async () => {
    await ann.click("", SUPPLY);
    await ann.see("Finish your deck first");
    await ann.click("Back to the games");
    await ann.find("button", "Five Elements draft");
    await ann.review("play", "pools");
    await ann.click("Five Elements draft");
    await ann.find("section strong", "1 / 10");
    for (const step of ["Build it for me", "Replace it"]) await ann.click(step);
    await ann.see("Ready to play");
    await ann.review("pool");
  });

  test("the friend is invited, builds a deck at the table, and the game begins from the pools", async () => {
    await ann.select("Games", "Best of 3");
    await ann.click("Invite Ben");
    await ben.click("Sit down");
    for (const step of ["Edit the deck", "Build it for me"]) await ben.click(step);
    await ben.review("pool-deck");
    await ben.click("Done");
    await ben.see("10 cards, from your Five Elements draft pool");
    await ben.review("room", "pool");
    await ben.click("Sit down", "main form button");
    for (const window of [ann, ben]) {
      await window.see("Verified");
      const { pool, best_of } = await matchOf(window);
      assert.deepEqual([pool, best_of], [(await onlyPool(window)).summary.id, 3]);
    }
  });
});
