import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { OFFERED, quietPlayer } from "./table.ts";
import type { Window } from "./window.ts";

describe("a cube drafted against bots", () => {
  let ann: Window;

  before(async () => {
    ann = await quietPlayer("Ann");
    await ann.go("Play");
    ann.byKeys = true;
  });
  after(() => ann.close());

  test("a card picked twice is read aloud as it is shown", async () => {
    await ann.click("Draft");
    await ann.select("Cards", "Hearsay");
    await ann.click("2", "[aria-label=Seats] label");
    await ann.click("A cube list");
    await ann.fill("Paste the cube", "30 Paper Moth");
    await ann.see("The cube has");
    await ann.click("Start");
    for (const pick of [1, 2]) {
      await ann.see(`Pick ${pick} of 5`);
      await ann.until("the focus on a new pack", () =>
        ann.browser.execute((offered) => !!document.activeElement?.matches(offered), OFFERED),
      );
      for (const key of [Key.End, Key.Enter]) await ann.browser.keys(key);
    }
    await ann.see("Pick 3 of 5");
    const pile = await ann.find("[data-pile]");
    assert.match((await pile.getAttribute("aria-label")) ?? "", /^Paper Moth ×2, /);
    await ann.review("draft", "cube");
  });

  test("a card of the pack explains its keyword", async () => {
    await ann.browser.keys(Key.Home);
    await ann.see("Only Flying creatures can block it.");
  });

  test("ending the draft is asked about", async () => {
    await ann.click("Leave the table");
    await ann.review("leaving-draft");
    await ann.click("End the draft");
    await ann.find("[data-screen=draft-end]");
  });
});
