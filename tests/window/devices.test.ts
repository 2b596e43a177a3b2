import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { freehold, PASSPHRASE, scratch } from "./homes.ts";
import { A_CARD, Window } from "./window.ts";

describe("one player at two computers", () => {
  const ben = scratch("ben");
  let desk: Window;
  let laptop: Window;

  async function standing(window: Window) {
    return (await window.call("devices", {})).standing;
  }

  const cardsOf = async (window: Window) => (await window.cards()).sort();

  /** Gives Ben a card by file, and takes in his answer. */
  async function trade(window: Window) {
    const [offer, answer, before] = [
      scratch("offer.freehold"),
      scratch("answer.freehold"),
      await cardsOf(window),
    ];
    await window.click("New offer");
    await window.click("", A_CARD);
    await window.click("Make the offer");
    await window.clickAndChoose("Save the file to send", offer);
    await window.see(`Saved as ${offer}`);
    const open = (await window.call("my_trades", {})).find(({ status }) => status === "open");
    freehold(ben, "import", offer);
    freehold(ben, "trade", "accept", open?.id ?? "", "--yes", "-o", answer);
    await window.clickAndChoose("Open a Freehold file", answer);
    await window.until("the card gone", async () => (await cardsOf(window)).length === before.length - 1);
  }

  before(async () => {
    [desk, laptop] = await Promise.all([Window.newPlayer("Ann"), Window.launch()]);
    const hello = scratch("ben.freehold");
    freehold(ben, "init", "--name", "Ben");
    freehold(ben, "export", "-o", hello);
    await desk.useLoopback();
    desk.byKeys = laptop.byKeys = true;
    await desk.call("import_file", { path: hello });
    await desk.call("open_pack", { set: "Five Elements", starter: null });
  });
  after(() => Promise.all([desk.close(), laptop.close()]));

  test("a code links the second, which gets the collection", async () => {
    await desk.go("Settings");
    await desk.click("Link another computer");
    await desk.fill("Passphrase", PASSPHRASE);
    await desk.click("Show the code");
    const code = await (await desk.find("input[readonly]")).getValue();
    await desk.review("link-computer");
    await laptop.click("I play on another computer");
    await laptop.fill("Code", code);
    await laptop.fill("Passphrase", PASSPHRASE);
    await laptop.review("join-computer");
    await laptop.click("Link");
    await desk.see("The other computer is linked");
    await laptop.find("nav");
    assert.deepEqual(await cardsOf(laptop), await cardsOf(desk));
  });

  test("each trades in turn, and the other follows", async () => {
    for (const [active, idle] of [
      [laptop, desk],
      [desk, laptop],
    ] as const) {
      await active.go("Trade");
      await active.see("That moves here when you make or answer an offer");
      if (active === laptop) await active.review("trades", "elsewhere");
      await trade(active);
      const cards = (await cardsOf(active)).join();
      await idle.until("the same cards", async () => (await cardsOf(idle)).join() === cards);
      assert.deepEqual([await standing(active), await standing(idle)], ["holds", "lacks"]);
    }
    const statuses = freehold<{ status: string }[]>(ben, "trades").map(({ status }) => status);
    assert.ok(statuses.length === 2 && !statuses.includes("rolled-back"));
  });

  test("with no network, a file moves the trading", async () => {
    const [request, answer] = [scratch("request.freehold-letter"), scratch("answer.freehold-letter")];
    await desk.call("go_offline", {});
    await laptop.go("Settings");
    await laptop.click("Trade on this computer");
    await laptop.see("just now that is Computer 1");
    await laptop.click("If they cannot reach each other");
    await laptop.review("settings", "computers");
    await laptop.clickAndChoose("Save a request", request);
    await laptop.see(`Saved as ${request}`);
    await desk.clickAndChoose("Open a Freehold file", request);
    await desk.clickAndChoose("Save the answer", answer);
    await desk.see(`Saved as ${answer}`);
    await laptop.clickAndChoose("Open a Freehold file", answer);
    await laptop.see("This is now the computer that trades");
  });

  test("a computer that was given up for lost turns up, and the player chooses", async () => {
    await desk.go("Settings");
    for (const step of ["If they cannot", "The computer that trades is lost", "It is lost"])
      await desk.click(step);
    await desk.see("may have traded without this one knowing");
    await desk.review("settings", "computer-lost");
    for (const step of ["I have synced", "I am up to date"]) await desk.click(step);
    await desk.until("the hold lifted", async () => (await standing(desk)) === "holds");
    await desk.call("go_online", {});
    for (const window of [desk, laptop]) await window.see("so both have stopped");
    await laptop.review("settings", "disputed");
    for (const step of ["Trade on this computer", "Choose this one"]) await laptop.click(step);
    await desk.until("the other give way", async () => (await standing(desk)) === "lacks");
    assert.equal((await desk.call("whoami", {})).restored, false);
    for (const window of [desk, laptop]) assert.doesNotMatch(await window.text(), /\bpen\b/i);
  });

  test("a third comes back from the sheet and a friend, and trades with nobody named", async (t) => {
    const [sheet, shared] = [scratch("sheet.txt"), scratch("shared.freehold")];
    await laptop.call("save_recovery_sheet", { path: sheet, passphrase: PASSPHRASE });
    await laptop.call("export_file", { card: null, path: shared });
    freehold(ben, "import", shared);
    freehold(ben, "export", "-o", shared);

    const third = await Window.launch();
    t.after(() => third.close());
    await third.click("I have a recovery sheet");
    await third.clickAndChoose("Use the sheet's file", sheet);
    for (const field of ["New passphrase", "The same again"]) await third.fill(field, "another");
    await third.review("use-sheet", "file");
    await third.click("Recover");
    await third.see("came from your recovery sheet");
    await third.review("collection", "recovered");
    await third.clickAndChoose("Open a Freehold file", shared);
    await third.until("the cards", async () => (await cardsOf(third)).length > 0);
    assert.deepEqual(await cardsOf(third), await cardsOf(laptop));

    for (const step of ["I have synced", "I am up to date"]) await third.click(step);
    await third.go("Trade");
    await trade(third);
    await third.call("open_pack", { set: "Five Elements", starter: null });
    await third.call("export_file", { card: null, path: shared });
    await laptop.call("import_file", { path: shared });
    assert.ok((await laptop.call("people", {})).every(({ cheater }) => !cheater));
    await third.go("Collection");
    await third.review("collection", "two-printings");
  });
});
