import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { PASSPHRASE, scratch } from "./homes.ts";
import { Window } from "./window.ts";

const RELEASED = {
  home: "tests/product/released/0.1.0/Ann.home",
  passphrase: "correct horse battery staple",
};

describe("a player of release 0.1.0, with one accident after another", () => {
  let ann: Window;
  let cards: number;
  const [sheet, backups] = [scratch("sheet.html"), scratch("backups")];
  const owned = async () => (await ann.cards()).length;

  async function launch(home: string) {
    ann = await Window.launch(home);
    ann.byKeys = true;
  }

  before(async () => {
    const home = scratch("Ann");
    cpSync(RELEASED.home, home, { recursive: true });
    mkdirSync(backups);
    await launch(home);
    await ann.review("unlock");
    await ann.fill("Passphrase", RELEASED.passphrase);
    await ann.click("Unlock");
    await ann.find("nav");
    cards = await owned();
  });
  after(() => ann.close());

  test("is offered a sheet and backups, and sets up both", async () => {
    await ann.see("cards worth keeping");
    await ann.review("collection", "reminder");
    await ann.click("Keep them safe");
    await ann.click("Make a sheet");
    await ann.fill("Current passphrase", RELEASED.passphrase);
    await ann.review("save-sheet");
    await ann.clickAndChoose("Choose where", sheet);
    await ann.clickAndChoose("Choose a folder", backups);
    await ann.see("The latest");
    await ann.review("settings", "precautions");
    assert.equal((await ann.call("safety", {})).suggest, false);
  });

  test("clears a finished match", async () => {
    await ann.click("Free some space");
    await ann.click("All");
    await ann.see("This deletes 1 match");
    await ann.review("clear-space");
    await ann.click("Clear");
    await ann.see("Freed");
    assert.deepEqual((await ann.call("space", {})).finished, []);
  });

  test("forgets the passphrase, damages the database, and gets everything back", async () => {
    await ann.close();
    writeFileSync(join(ann.home, "home.sqlite"), "no database".repeat(999));
    await launch(ann.home);
    await ann.click("I have a recovery sheet");
    await ann.fill("The eight lines", (readFileSync(sheet, "utf8").match(/^\d: .*/gm) ?? []).join("\n"));
    await ann.fill("New passphrase", PASSPHRASE);
    await ann.fill("The same again", PASSPHRASE);
    await ann.review("use-sheet");
    await ann.click("Recover");
    await ann.see("is damaged");
    await ann.clickAndChoose("Add a backup", join(backups, readdirSync(backups).join()));
    await ann.review("use-sheet", "over-a-home");
    await ann.click("Set it aside and recover");
    await ann.click("I have synced");
    await ann.see("You issue Fen");
    await ann.review("catch-up");
    await ann.click("I am up to date");
    await ann.until("the hold end", async () => !(await ann.call("whoami", {})).restored);
    assert.equal(await owned(), cards);
    assert.ok(existsSync(join(ann.home, "set-aside/1/home.sqlite")));
  });

  test("is asked about a home in another folder before it signs", async () => {
    await ann.close();
    const elsewhere = scratch("elsewhere");
    cpSync(ann.home, elsewhere, { recursive: true });
    await launch(elsewhere);
    await ann.unlock();
    await ann.see("Did you move them");
    await ann.review("collection", "elsewhere");
    await assert.rejects(ann.call("open_pack", { set: "Five Elements", starter: null }), /on hold/);
    await ann.click("I moved them");
    await ann.click("Yes, the only one");
    await ann.until("the hold end", async () => !(await ann.call("whoami", {})).restored);
  });

  /** Takes a step after which the page starts afresh. */
  async function clickAndReload(name: string) {
    await ann.find("dialog button", name).then((button) => button.click());
    await ann.until("a fresh page", () =>
      ann.browser.execute("return !window.__name && !!document.querySelector('h1')"),
    );
    await ann.browser.execute("window.__name = (f) => f; return null");
  }

  test("moves every card to a new key after a theft", async () => {
    const stolen = await ann.call("whoami", {});
    await ann.useLoopback();
    await ann.call("go_online", {});
    await ann.go("Settings");
    await ann.click("Someone has stolen");
    await ann.click("Move to a new key");
    for (const field of ["Current passphrase", "New passphrase", "New passphrase again"])
      await ann.fill(field, PASSPHRASE);
    await ann.review("new-key");
    await ann.click("Move all my cards");
    await ann.see("Your cards have moved");
    await ann.review("new-key", "moved");
    await clickAndReload("Done");
    assert.notEqual((await ann.call("whoami", {})).key, stolen.key);
    assert.equal(await owned(), cards);
  });

  test("is offered to link a copy, which is set aside", async () => {
    await ann.call("settle_place", { answer: "copied" });
    await ann.see("This home is a copy");
    await ann.review("boosters", "copied");
    await ann.click("Link instead");
    await ann.settle();
    await clickAndReload("Set it aside and link");
    await ann.find("label", "Code");
    assert.ok(!existsSync(join(ann.home, "keys")) && existsSync(join(ann.home, "set-aside/3/keys")));
  });
});
