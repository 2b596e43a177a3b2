import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { scratch } from "./homes.ts";
import { A_CARD, MARKUP, Window } from "./window.ts";

describe("two players in two windows", () => {
  let ann: Window;
  let ben: Window;

  async function pickOneEach(window: Window) {
    await window.click("", A_CARD);
    await window.until(
      "one card in the offer",
      async () => (await window.count("[title^='Take back']")) === 1,
    );
    await window.click("Their cards");
    await window.click("", A_CARD);
    await window.until(
      "two cards in the offer",
      async () => (await window.count("[title^='Take back']")) === 2,
    );
  }

  /** Whether there is a risk to agree to depends on which cards the boosters held. */
  async function confirmAtTable(window: Window) {
    await window.click("Confirm");
    await window.until("the confirmation taken", async () => {
      if (await window.count("dialog[open]")) await window.click("Go ahead anyway");
      const [table] = await window.call("trade_tables", {});
      return table?.i_confirmed || table?.stage === "done";
    });
  }

  async function sendFile(from: Window, button: string, to: Window) {
    const file = scratch("sent.freehold");
    await from.clickAndChoose(button, file);
    await from.see(`Saved as ${file}`);
    await to.clickAndChoose("Open a Freehold file", file);
  }

  before(async () => {
    [ann, ben] = await Promise.all([Window.newPlayer("Ann"), Window.newPlayer("Ben")]);
  });
  after(() => Promise.all([ann.close(), ben.close()]));

  test("each opens a booster", async () => {
    await Promise.all([ann.openBooster(), ben.openBooster()]);
    assert.ok((await ann.cards()).length > 0 && (await ben.cards()).length > 0);
  });

  test("a damaged file gets one sentence and changes nothing", async () => {
    const [file, cards] = [scratch("damaged.freehold"), await ann.cards()];
    writeFileSync(file, "not a bundle");
    await ann.clickAndChoose("Open a Freehold file", file);
    await ann.find("[role=alert]");
    await ann.review("boosters", "error");
    await ann.go("Decks");
    assert.equal(await ann.count("[role=alert]"), 0);
    assert.deepEqual(await ann.cards(), cards);
  });

  test("they trade by file", async () => {
    await ben.go("Collection");
    await sendFile(ben, "Share my cards", ann);
    await ann.see("checked and taken in");
    await ann.go("Trade");
    await ann.click("New offer");
    await pickOneEach(ann);
    await ann.see("Untrusted issuer");
    await ann.review("new-offer");
    await ann.click("Make the offer");
    await sendFile(ann, "Save the file to send", ben);
    await ben.find("button", "Accept");
    await ben.review("trades", "incoming");
    await ben.click("Accept");
    await ben.review("confirmation", "risks");
    await ben.click("Go ahead anyway");
    await ben.until("the acceptance", async () => (await ben.call("my_trades", {}))[0]?.status !== "open");
    await sendFile(ben, "Save the file to send", ann);
    await ann.until("the answer", async () => (await ann.call("my_trades", {}))[0]?.status !== "open");
    const [trade] = await ann.call("my_trades", {});
    assert.ok((await ben.cards()).includes(trade?.proposer.gives[0]?.id ?? ""));
    assert.ok((await ann.cards()).includes(trade?.partner.gives[0]?.id ?? ""));
  });

  test("the new owner audits the card", async () => {
    await ann.click("", ".hand:last-child button");
    await ann.see("were checked just now");
    assert.equal(await ann.count("dialog ol > li"), 2);
    await ann.find("dialog li:first-child strong", "Ben");
    await ann.review("provenance");
    await ann.click("Trades around it");
    await ann.see("Ann ⇄ Ben");
    await ann.click("Close");
  });

  test("they connect by ticket", async () => {
    await Promise.all([ann.useLoopback(), ben.useLoopback()]);
    await ann.go("Friends");
    await ann.click("My ticket");
    const ticket = await ann.ticket();
    await ann.review("ticket");
    await ann.click("Close");
    await ben.go("Friends");
    await ben.fill("A friend's", ticket);
    await ben.click("Connect");
    await ben.see("Connected to Ann");
    await ann.see("Connected directly");
  });

  test("they chat, and markup stays text", async () => {
    await ben.fill("Write a message", MARKUP);
    await ben.click("Send");
    await ann.see(MARKUP);
    await ben.go("Decks");
    await ann.fill("Write a message", "Nice try. Shall we trade?");
    await ann.click("Send");
    await ben.go("Friends 1 waiting");
    await ben.see("Shall we trade?");
    assert.equal(await ann.count("#injected"), 0);
    await ann.click("Add to contacts");
    await ann.find("button", "Remove from contacts");
    await ann.review("friends");
  });

  test("they trade at a live table, where a change clears the confirmations", async () => {
    await ann.click("Trade live");
    await ben.find("button", "Sit down");
    await ben.review("friends", "invitation");
    await ben.click("Sit down");
    await pickOneEach(ann);
    await confirmAtTable(ann);
    await ben.see("They have confirmed");
    await ben.review("live-trade");
    await ben.click("Chat");
    await ben.find("[role=log] p", "Ann");
    await ben.review("chat");
    await ben.click("Close");
    await ben.click("Take back");
    await ben.see("They have not confirmed");
    await ann.until("one card left", async () => (await ann.count("[title^='Take back']")) === 1);
    const before = (await ben.cards()).length;
    for (const window of [ann, ben]) await confirmAtTable(window);
    await Promise.all([ann.click("Done"), ben.click("Done")]);
    assert.equal((await ben.cards()).length, before + 1);
    await ben.review("trades");
  });

  test("one publishes a set, and the other redeems a code for its booster; its markup stays text", async () => {
    const folder = scratch("set");
    mkdirSync(folder);
    writeFileSync(join(folder, "set.toml"), `name = "${MARKUP}"\nissue.redeem_codes = true\n`);
    writeFileSync(join(folder, "cards.csv"), `name,text\n${MARKUP},${MARKUP}\n`);
    await ann.go("Workshop");
    await ann.clickAndChoose("Publish a folder", folder);
    await ann.click("Publish the new set");
    await ann.see("is published");
    await ann.review("workshop");
    for (const step of ["Redeem codes", "Make codes"]) await ann.click(step);
    const [code = ""] = (await (await ann.find("textarea")).getValue()).split("\n");
    await ann.review("codes");
    await ben.go("Friends");
    await ben.click("Sync");
    await ben.go("Boosters");
    await ben.click(MARKUP);
    await ben.click("Trust");
    await ben.click("Trust them");
    await ben.click("Open a booster");
    await ben.review("fetch-pack");
    await ben.fill("Redeem code", "no such code");
    await ben.click("Fetch");
    await ben.find("[role=alert]");
    await ben.fill("Redeem code", code);
    await ben.click("Fetch");
    await ben.click("Tear it open");
    await ben.click("Turn them all");
    await ben.see("added to your collection");
    await ben.find(".front [role=img]", MARKUP);
    assert.equal((await ann.count("#injected")) + (await ben.count("#injected")), 0);
  });
});
