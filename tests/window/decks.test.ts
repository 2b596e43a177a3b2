import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { freehold, scratch } from "./homes.ts";
import { Window } from "./window.ts";

describe("the deck builder", () => {
  let window: Window;
  let names: string[];
  const kept = () => window.call("deck", { name: "My deck" });
  const game = () =>
    window.browser.execute(
      () => document.querySelector<HTMLSelectElement>("select[aria-label=Game]")?.selectedOptions[0]?.text,
    );

  before(async () => {
    window = await Window.newPlayer("Dee");
    await window.call("open_pack", { set: "five-elements", starter: "Wildfire" });
    await window.call("open_pack", { set: "hearsay", starter: "Tall Tales" });
    names = (await window.call("deck", { name: "Tall Tales" })).main.map(({ face }) => face.name);
  });
  after(() => window.close());

  test("a new deck is for the game that I own the most of, until I choose another", async () => {
    await window.go("Decks");
    await window.click("New deck");
    await window.until("Hearsay guessed", async () => (await game()) === "Hearsay");
    await window.select("Game", "Five Elements");
    await window.click("All decks");
    await window.click("My deck", "li strong");
    await window.until("the choice kept", async () => (await game()) === "Five Elements");
  });

  test("a change made by the command is shown, and not saved over", async () => {
    const list = scratch("list.txt");
    writeFileSync(list, `1 ${names[0]}`);
    freehold(window.home, "deck", "import", list, "--name", "My deck");
    await window.click("Build for me");
    await window.see("has been changed elsewhere");
    await window.find("button", `Take out ${names[0]}`);
    assert.equal((await kept()).size, 1);
    await window.review("deck-builder", "changed-elsewhere");
    await window.click(`Take out ${names[0]}`);
    await window.until("the next change saved", async () => (await kept()).size === 0);
    await window.click("All decks");
  });

  test("a pasted list says what a blank line put in the sideboard", async () => {
    await window.click("Import a deck");
    await window.fill("Paste a deck list", `1 ${names[0]}\n1 ${names[1]}\n\n1 ${names[2]}`);
    await window.see("3 cards found: 2 in the deck and 1 in the sideboard.");
    await window.review("import-deck", "sideboard");
    await window.click("Put them all in the deck");
    await window.click("Save this deck");
    await window.find("h1", "My deck 2");
    assert.equal((await window.call("deck", { name: "My deck 2" })).size, 3);
  });

  describe("in a game with a leader and a sideboard", () => {
    const STARTER = "May Day Riot";
    const saved = (name = STARTER) => window.call("deck", { name });
    const shows = (place: string, size: string) =>
      window.until(`${size} in ${place}`, () =>
        window.browser.execute(
          (place, size) => document.querySelector(`.head[data-place=${place}]`)?.textContent.includes(size),
          place,
          size,
        ),
      );

    before(async () => {
      const folder = scratch("duel");
      freehold(window.home, "rules", "new", folder, "--template", "duel");
      freehold(window.home, "issuer", "publish", folder, "-o", scratch("set"));
      for (const starter of [STARTER, "The Long Dark"])
        await window.call("open_pack", { set: "Almanac Beginnings", starter });
    });

    test("a starter opens in its sections, and is warned that it hardly hides", async () => {
      await window.click("All decks");
      await window.click(STARTER, "li strong");
      await shows("leader", "1 / 1");
      await shows("sideboard", "8 / 0–8");
      await window.see("Ready to play");
      await window.see("Hardly secret");
      await window.review("deck-builder", "sections");
    });

    test("a copy moves by its arrow, by the keyboard and by a drag", async () => {
      await window.click("Move Hayfield to Sideboard");
      await shows("main", "29 / 30");
      await window.see("Sideboard may have up to 8 cards, and has 9.");
      await window.review("deck-builder", "wrong");
      await window.browser.keys([Key.Shift, Key.ArrowDown]);
      await shows("main", "28 / 30");
      const line = await window.find("ul[data-place=main] button", "Take out Hayfield");
      await line.dragAndDrop(await window.find(".head[data-place=leader]"), { duration: 200 });
      await line.dragAndDrop(await window.find(".head[data-place=sideboard]"), { duration: 200 });
      await shows("sideboard", "11 / 0–8");
      await window.until("the moves saved", async () => (await saved()).size === 27);
      assert.deepEqual(
        (await saved()).sections.leader?.map(({ face }) => face.name),
        ["The May Queen"],
      );
    });

    test("a picked leader goes to its section, and a deck is built around it", async () => {
      await window.click("All decks");
      await window.click("New deck");
      await window.select("Game", "Almanac");
      await shows("leader", "0 / 1");
      await window.review("deck-builder", "empty");
      for (const leader of ["The May Queen", "The Lantern Widow"]) {
        await window.fill("Search", leader);
        await window.click("", "[aria-setsize='1'] button");
        await window.find("ul[data-place=leader] button", `Take out ${leader}`);
      }
      await window.fill("Search", "Sunstroke");
      await window.see("Not for this deck");
      await window.click("Build for me");
      await window.see("Ready to play");
      await shows("leader", "1 / 1");
      await window.find("ul[data-place=leader] button", "Take out The Lantern Widow");
    });

    test("a pasted list finds its leader in the sideboard", async () => {
      await window.click("All decks");
      await window.click("Import a deck");
      await window.fill("Paste a deck list", "3 Sunstroke\nSB: 1 The May Queen\nSB: 2 Hedge Doctor");
      await window.see("6 cards found: 3 in the deck, 1 under Leader and 2 in the sideboard.");
      await window.review("import-deck", "leader");
    });
  });
});
