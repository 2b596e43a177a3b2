import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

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
    await window.review("deck-changed-elsewhere");
    await window.click(`Take out ${names[0]}`);
    await window.until("the next change saved", async () => (await kept()).size === 0);
    await window.click("All decks");
  });

  test("a pasted list says what a blank line put in the sideboard", async () => {
    await window.click("Import a deck");
    await window.fill("Paste a deck list", `1 ${names[0]}\n1 ${names[1]}\n\n1 ${names[2]}`);
    await window.see("3 cards found: 2 in the deck and 1 in the sideboard.");
    await window.review("deck-pasted");
    await window.click("Put them all in the deck");
    await window.click("Save this deck");
    await window.find("h1", "My deck 2");
    assert.equal((await window.call("deck", { name: "My deck 2" })).size, 3);
  });
});
