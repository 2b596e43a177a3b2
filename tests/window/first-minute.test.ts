import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { PASSPHRASE, scratch } from "./homes.ts";
import { concede, MY_MOVE } from "./table.ts";
import { A_CARD, Window } from "./window.ts";

describe("one player, from the first launch", () => {
  let ann: Window;
  const backup = scratch("home.freehold-backup");
  const owned = async () => (await ann.cards()).length;

  before(async () => (ann = await Window.launch()));
  after(() => ann.close());

  test("makes a home, once the passphrases agree", async () => {
    await ann.review("welcome");
    await ann.fill("Your name", "Ann");
    await ann.fill("Passphrase", PASSPHRASE);
    await ann.fill("Passphrase again", "a slip of the finger");
    await ann.click("Begin");
    await ann.see("The two passphrases differ");
    await ann.fill("Passphrase again", PASSPHRASE);
    await ann.click("Begin");
    await ann.see("Starter decks");
    await ann.review("boosters");
  });

  test("is told what to do on each empty screen", async () => {
    const nextSteps = {
      Collection: "Open a booster",
      Decks: "Take a starter deck",
      Trade: "Find a friend",
      Friends: "Go online and show my ticket",
    };
    for (const [screen, step] of Object.entries(nextSteps)) {
      await ann.go(screen);
      await ann.find("main button", step);
      await ann.review(screen === "Trade" ? "trades" : screen.toLowerCase(), "empty");
    }
    await ann.go("Boosters");
  });

  test("looks through a set before owning any of it", async () => {
    await ann.click("Five Elements");
    await ann.click("See every card");
    await ann.see("50 designs shown");
    await ann.review("set-list");
    await ann.click("Close");
  });

  test("opens a booster in three clicks", async () => {
    await ann.click("Open a booster");
    await ann.find("button", "Tear it open");
    await ann.review("opening", "sealed");
    await ann.click("Tear it open");
    await ann.click("Turn them all");
    await ann.see("added to your collection");
    assert.equal(await ann.count("dialog .front"), await owned());
    await ann.review("opening");
  });

  test("finds the odds and the proof one click away", async () => {
    await ann.click("Was it fair?");
    await ann.see("drawn again on your computer");
    await ann.see("100%");
    await ann.review("draw-proof");
    await ann.browser.keys("Escape");
  });

  test("goes on to practise with a starter deck", async () => {
    await ann.click("Play with a starter deck");
    await ann.find(MY_MOVE);
    assert.equal((await ann.call("decks", {})).length, 1);
    await concede(ann);
  });

  test("searches the binder, and moves through it by keyboard", async () => {
    const { stacks } = await ann.call("collection", { owner: null });
    const [first, second] = stacks.filter(({ copies }) => copies.length > 0);
    assert.ok(first && second);
    await ann.go("Collection");
    await ann.find(A_CARD);
    await ann.review("collection");
    await ann.focus("", A_CARD);
    await ann.browser.keys("ArrowRight");
    await ann.browser.keys("Enter");
    await ann.find("h2", second.face.name);
    await ann.review("card");
    await ann.browser.keys("ArrowLeft");
    await ann.find("h2", first.face.name);
    await ann.click("Close");
    await ann.fill("Search cards", second.face.name.toUpperCase());
    await ann.see("1 design shown");
    await ann.fill("Search cards", "no such card");
    await ann.click("Clear the filters");
    await ann.select("Show", "Missing");
    await ann.see(`${stacks.filter(({ copies }) => copies.length === 0).length} designs shown`);
  });

  test("builds a deck, with its legality told at each change", async () => {
    await ann.go("Decks");
    await ann.click("New deck");
    await ann.click("Build for me");
    await ann.see("Ready to play");
    await ann.review("deck-builder");
    const size = async () => (await ann.call("deck", { name: "My deck" })).size;
    const legalSize = await ann.until("the deck saved", size);
    await ann.click("Take out");
    await ann.until("the deck refused", async () => !(await ann.text()).includes("Ready to play"));
    await ann.click("All decks");
    await ann.find("h1", "Decks");
    assert.equal(await size(), legalSize - 1);
  });

  test("imports a pasted list, is told of each unused line, and exports it", async () => {
    const { stacks } = await ann.call("collection", { owner: null });
    const lacked = stacks.find(({ copies }) => copies.length === 0)?.face.name;
    await ann.click("Import a deck");
    await ann.fill("Paste a deck list", `2x ${lacked}\n3 Imaginary Dragon`);
    await ann.see(`You lack: 2 ${lacked}`);
    await ann.see("Line 2: 3 Imaginary Dragon");
    await ann.review("import-deck");
    await ann.click("Save this deck");
    await ann.click("Export");
    await ann.review("export-deck");
    const file = scratch("deck.txt");
    await ann.clickAndChoose("Save as text", file);
    await ann.see(`Saved as ${file}`);
    assert.ok(readFileSync(file, "utf8").includes(`2 ${lacked}`));
    await ann.click("Close");
    await ann.click("All decks");
    await ann.see("Lacks 2 cards");
    await ann.see("Not ready to play");
    await ann.find("button", "Practise with Wildfire");
    await ann.review("decks");
  });

  test("checks the home and saves a backup", async () => {
    await ann.go("Settings");
    await ann.click("Check my data");
    await ann.see("All is well");
    await ann.review("settings");
    await ann.click("Save a backup");
    await ann.review("backup");
    await ann.fill("Current passphrase", PASSPHRASE);
    await ann.clickAndChoose("Choose where", backup);
    await ann.see(`Saved as ${backup}`);
  });

  test("can read the light theme too", async () => {
    await ann.go("Settings");
    await ann.click("Light");
    for (const screen of ["Settings", "Boosters", "Collection", "Decks"]) {
      await ann.go(screen);
      await ann.assertAccessible(`${screen}, light`);
    }
    assert.equal(await ann.count("html[data-theme=light]"), 1);
  });

  test("restores the backup elsewhere, and is warned before trading", async () => {
    const [cards, dropped] = [await owned(), scratch("dropped.freehold-backup")];
    await ann.close();
    ann = await Window.launch(undefined, [dropped]);
    await ann.see(dropped);
    for (const step of ["Back", "I have a backup"]) await ann.click(step);
    await ann.clickAndChoose("Choose the backup", backup);
    await ann.review("restore");
    await ann.fill("Passphrase", PASSPHRASE);
    await ann.click("Restore");
    await ann.see("came from a backup");
    await ann.see(`${cards} cards`);
    await ann.review("collection", "restored");
    await ann.click("I have synced");
    await ann.click("I am up to date");
    await ann.until("the warning go", async () => !(await ann.text()).includes("came from a backup"));
  });
});
