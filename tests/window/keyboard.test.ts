import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { freehold, PASSPHRASE, scratch } from "./homes.ts";
import { A_CARD, Window } from "./window.ts";

const NEW_PASSPHRASE = "a longer one than before";

describe("a player with no mouse, who wants no motion", () => {
  let ann: Window;

  /** Types into whatever has the focus, with Tab between the fields and Enter after the last. */
  async function submit(...fields: string[]) {
    for (const key of fields.join(Key.Tab) + Key.Enter) await ann.browser.keys(key);
  }
  const focused = (selector: string) =>
    ann.until(`the focus on ${selector}`, () => ann.count(`${selector}:focus`));

  before(async () => (ann = await Window.launch()));
  after(() => ann.close());

  test("makes a home, and opens a booster in which nothing moves", async () => {
    await focused("input");
    await submit("Ann", PASSPHRASE, PASSPHRASE);
    for (const step of ["Settings", "Reduce motion", "Boosters", "Open a booster", "Tear it open"])
      await ann.press(step);
    await ann.press("Turn card 1");
    await ann.find(".front");
    const lengths = await ann.browser.execute(() =>
      document.getAnimations().map((animation) => animation.effect?.getComputedTiming().endTime),
    );
    assert.deepEqual(lengths.filter(Boolean), []);
    for (const step of ["Turn them all", "Done"]) await ann.press(step);
    await focused(".offer button");
  });

  test("follows a card's history, and comes back to the card", async () => {
    await ann.press("Collection");
    await ann.press("", A_CARD);
    await ann.press("History of");
    await ann.see("were checked just now");
    await ann.browser.keys(Key.Escape);
    await focused("dialog .tile button");
    await ann.browser.keys(Key.Escape);
    await focused(A_CARD);
  });

  test("puts a card into a deck, and takes it out", async () => {
    for (const step of ["Decks", "New deck"]) await ann.press(step);
    await ann.press("", A_CARD);
    await ann.press("Take out");
    await ann.see("Pick cards on the left");
  });

  test("copies the ticket, and pastes it", async () => {
    await ann.useLoopback();
    for (const step of ["Friends", "My ticket", "Copy"]) await ann.press(step);
    await ann.see("Copied.");
    await ann.browser.keys(Key.Escape);
    await ann.focus("", "label input");
    await ann.browser.keys([Key.Ctrl, "v"]);
    const [{ ticket }, field] = [await ann.call("online_status", {}), await ann.find("label input")];
    await ann.until("the ticket pasted", async () => (await field.getValue()) === ticket);
  });

  test("runs a club, marks a card for its market, and organises an event", async () => {
    for (const step of ["Club", "Run a club", "Open the club", "New table"]) await ann.press(step);
    await ann.review("new-table");
    await ann.press("Veiled Duel");
    await ann.find("[aria-checked=true]", "List it in the club's lobby");
    await ann.browser.keys(Key.Escape);
    await ann.press("Events");
    await ann.press("Enter by ticket");
    await ann.review("event-ticket");
    await ann.browser.keys(Key.Escape);
    await ann.press("Organise an event");
    await focused("input");
    await ann.find("label", "Game");
    await submit("Cup");
    await ann.find("h1", "Cup");
    for (const step of ["Cancel the event", "Cancel the event"]) await ann.press(step);
    await ann.see("The event was cancelled");
    await ann.press("Collection");
    await ann.press("", A_CARD);
    await ann.press("Spare No.");
    await ann.find("[aria-pressed=true]", "Spare No.");
    await ann.browser.keys(Key.Escape);
    await ann.press("Club");
    await ann.press("Market");
    await ann.press("Keep");
    await ann.see("Mark some cards");
    await ann.press("My record");
    await ann.see("No results yet");
  });

  test("is let down by controls that a tour of the screen then names", async () => {
    await ann.browser.execute(() => {
      const add = (tag: string, name: string) =>
        document.body.appendChild(
          Object.assign(document.createElement(tag), { className: "bad", textContent: name }),
        );
      add("button", "Unmarked").style.outline = "none";
      add("button", "Skipped").tabIndex = -1;
      add("span", "Clickable").style.cursor = "pointer";
      add("button", "Trap").onkeydown = (event) => event.preventDefault();
      add("button", "Beyond");
    });
    const faults = (await ann.keyboard.tour()).join("\n");
    await ann.browser.execute(() => document.querySelectorAll("body > .bad").forEach((bad) => bad.remove()));
    for (const fault of [
      /not show.*Unmarked/,
      /pointer.*Skipped/,
      /pointer.*Clickable/,
      /traps.*Trap/,
      /not reach.*Beyond/,
    ])
      assert.match(faults, fault);
  });

  test("chooses a picture", async () => {
    await ann.press("Settings");
    await ann.answerFileDialog("src-tauri/icons/128x128.png");
    await ann.press("Change picture");
    await ann.until("the picture in the bar", () =>
      ann.browser.execute(() => document.querySelector<HTMLImageElement>("header .avatar img")?.naturalWidth),
    );
  });

  test("changes the passphrase, and needs the new one to see a replay that was double-clicked", async () => {
    await ann.press("Change passphrase");
    await ann.review("passphrase");
    await submit(PASSPHRASE, NEW_PASSPHRASE, NEW_PASSPHRASE);
    await ann.see("Passphrase changed");
    await ann.close();
    const replay = scratch("duel.freehold-replay");
    freehold(ann.home, "simulate", "veiled-duel", "--games", "1", "-o", replay);
    ann = await Window.launch(ann.home, [replay]);
    await focused("input");
    await submit(NEW_PASSPHRASE);
    await ann.find("h1", "Veiled Duel");
  });
});
