import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { freehold, scratch } from "./homes.ts";
import { cardsOf, newPlayer, write } from "./scenes.ts";
import { quietPlayer } from "./table.ts";
import { A_CARD, type Window } from "./window.ts";

const CHOSEN = ".tile[aria-current=true]";

/** Each dialog that needs no table: its screen, and the controls that lead to it. */
const DIALOGS: [screen: string, ...steps: (string | [string, string])[]][] = [
  ["Boosters", "See the odds"],
  ["Boosters", "See every card"],
  ["Collection", ["", A_CARD]],
  ["Collection", ["", A_CARD], "History of"],
  ["Decks", "Import"],
  ["Decks", ["", "main li button"], "Rename"],
  ["Decks", ["", "main li button"], "Export"],
  ["Decks", ["", "main li button"], "Delete"],
  ["Decks", ["", "main li button"], "Build for me"],
  ["Friends", "My ticket"],
  ["Friends", "Ways to find players"],
  ["Play", "Join a table"],
  ["Play", "Set up a table of Spades"],
  ["Play", "Rules of Spades"],
  ["Settings", "Change name"],
  ["Settings", "Save a backup"],
  ["Settings", "Change passphrase"],
  ["Workshop", "Trust"],
];

describe("what arrives or leaves while the player decides", () => {
  let ann: Window;
  let ben: Window;
  let annsKey: string;
  let bensKey: string;
  const mallory = newPlayer("Mallory");

  const statusOf = async (trade: string) =>
    (await ann.call("my_trades", {})).find(({ id }) => id === trade)?.status;
  const peerOf = async (key: string) =>
    (await ann.call("online_status", {})).peers.find((peer) => peer.key === key);
  const bensTable = async () => (await ben.call("trade_tables", {}))[0];
  const inTray = (window: Window) => window.count("[title^='Take back']");

  async function benConnects() {
    await ben.call("connect", { to: (await ann.call("online_status", {})).ticket ?? "" });
    await ann.until("Ben connected", async () => (await peerOf(bensKey))?.route);
  }

  async function benLeaves() {
    await ben.call("disconnect", { peer: annsKey });
    await ann.until("Ben gone", async () => !(await peerOf(bensKey))?.route);
  }

  /** It reaches Ann's ledger as a sync would bring it, with no word to the window but that the ledger changed. */
  async function malloryOffers(...terms: string[]) {
    const { file, answer } = write<{ trade: string }>(mallory, "trade", "offer", "--to", annsKey, ...terms);
    await ann.call("import_file", { path: file });
    return answer.trade;
  }

  before(async () => {
    [ann, ben] = await Promise.all([quietPlayer("Ann"), quietPlayer("Ben")]);
    [annsKey, bensKey] = [(await ann.call("whoami", {})).key, (await ben.call("whoami", {})).key];
    await ann.call("go_online", {});
  });
  after(() => Promise.all([ann.close(), ben.close()]));

  test("a newcomer with no cards can save a file", async () => {
    const file = scratch("newcomer.freehold");
    await ben.go("Collection");
    await ben.clickAndChoose("Share my cards", file);
    await ben.see(`Saved as ${file}`);
    await ben.review("collection", "newcomer");
  });

  test("a double click on a starter, or on the pack's picture, opens one", async () => {
    await ann.go("Boosters");
    const [set] = await ann.call("sets", {});
    const sizeOf = (starter: boolean) => set?.packs.find((pack) => !!pack.starter === starter)?.cards ?? 0;
    for (const control of [".starters button", "button.pack"]) {
      await ann.doubleClick(control);
      await ann.click("Close");
      await ann.settle();
    }
    assert.equal(await ann.count("dialog[open]"), 0);
    assert.equal((await ann.cards()).length, sizeOf(true) + sizeOf(false));
  });

  test("an offer that arrives under the question is not the one that is signed", async () => {
    const file = scratch("ann.freehold");
    await ann.call("export_file", { card: null, path: file });
    freehold(mallory.home, "import", file);
    const [asked = "", ...dear] = await ann.cards();
    const modest = await malloryOffers("--want", asked);
    await ann.go("Trade");
    await ann.click("Accept");
    await ann.see("and get nothing from Mallory");
    const greedy = await malloryOffers(...dear.slice(0, 4).flatMap((card) => ["--want", card]));
    await ann.until("both offers listed", async () => (await ann.count(".ledger li")) === 2);
    await ann.review("confirmation", "accept");
    await ann.click("", "dialog .actions button:last-child");
    await ann.until("the acceptance", async () => (await statusOf(modest)) !== "open");
    assert.equal(await statusOf(greedy), "open");
  });

  test("declining says that the file must be sent, and a blocked player's offer is marked", async () => {
    await ann.call("set_blocked", { peer: mallory.key, blocked: true });
    await ann.click("Blocked", ".ledger li .badge");
    await ann.find("h2 .badge", "Blocked");
    assert.equal(await ann.count("header .waiting"), 0);
    await ann.review("trades", "blocked");
    await ann.click("Decline");
    await ann.see("Until they hear that you declined");
    await ann.review("trades", "declined");
  });

  test("every dialog stays as it is while people and offers come and go", async () => {
    freehold(mallory.home, "booster", "open", "Five Elements");
    await ann.call("import_file", { path: write(mallory, "export").file });
    await malloryOffers("--give", cardsOf(mallory)[0]?.id ?? "");
    const [wanted = ""] = (await ann.cards()).slice(-1);
    for (const [screen, ...steps] of DIALOGS) {
      await ann.go(screen);
      for (const step of steps) await ann.click(...([step].flat() as [string]));
      const shown = await ann.dialogText();
      await benConnects();
      const draft = { to: annsKey, give: [], want: [wanted] };
      const { id } = await ben.call("offer", {
        draft,
        consent: (await ben.call("offer_risks", { draft })).consent,
      });
      await ann.until("Ben's offer", () => statusOf(id));
      await ann.call("decline", { trade: id });
      await benLeaves();
      assert.equal(await ann.dialogText(), shown, steps.join());
      while (await ann.count("dialog[open]")) await ann.click("Close");
    }
  });

  test("a draft and a message outlast whoever connects or leaves", async () => {
    await ann.call("set_blocked", { peer: mallory.key, blocked: false });
    await ann.call("save_contact", { peer: mallory.key, name: "Mal" });
    await ann.go("Friends");
    await ann.click("Mal", ".tile strong");
    await ann.fill("Write a message", "For Mal alone");
    await benConnects();
    await ben.call("say", { to: annsKey, text: "Back at eight" });
    await ann.find(".tile .badge", "New");
    await ann.find(`${CHOSEN} strong`, "Mal");
    await ann.click("Ben", ".tile strong");
    await benLeaves();
    await ann.go("Friends");
    await ann.click("Ben", ".tile strong");
    await ann.find("[role=log] p", "BenBack at eight");
    await ann.click("Mal", ".tile strong");
    await ann.find("h2", "Mal");
    assert.equal(await (await ann.find("section form input")).getValue(), "For Mal alone");
  });

  test("namesakes are told apart, and her own ticket makes no friend", async () => {
    await ben.call("change_profile", { change: { name: "mal" } });
    await benConnects();
    await ann.find(".tile strong", `mal · ${bensKey.slice(0, 8)}`);
    await ann.fill("A friend's", (await ann.call("online_status", {})).ticket ?? "");
    await ann.click("Connect", "form button");
    await ann.find("[role=alert]", "That is your own ticket");
    await ann.review("friends", "namesakes");
    await benLeaves();
    await ben.call("change_profile", { change: { name: "Ben" } });
  });

  test("Block and Rename reach the friend whom they named, though that friend has left", async () => {
    await benConnects();
    await ann.click("Ben", ".tile strong");
    await ann.click("Block");
    await benLeaves();
    await ann.click("Block", "dialog button");
    await ann.until("Ben blocked", async () => (await peerOf(bensKey))?.blocked);
    await ann.click("Unblock");
    await ann.click("Mal", ".tile strong");
    await ann.click("Rename");
    await ann.fill("What you call them", "Zed");
    await ann.review("rename");
    await benConnects();
    await ann.click("Save");
    await ann.find(`${CHOSEN} strong`, "Zed");
    assert.deepEqual([(await peerOf(mallory.key))?.blocked, (await peerOf(bensKey))?.name], [false, "Ben"]);
  });

  test("at the live table, no quick pick is lost, and both sides stay in view", async () => {
    const [set] = await ben.call("sets", {});
    await ben.call("open_pack", { set: set?.id ?? "", starter: null });
    await ann.click("Ben", ".tile strong");
    await ann.click("Trade live");
    await ben.click("Sit down");
    // Until then he is in his collection, which has cards too.
    await ben.find("h1", "Trade with Ann");
    await ann.resize(1024, 640);
    await Promise.all([ann, ben].map((window) => window.find(A_CARD)));
    const pick = (selector: string, cards: number) =>
      [...document.querySelectorAll<HTMLElement>(selector)].slice(0, cards).forEach((card) => card.click());
    await Promise.all([ann, ben].map((window) => window.browser.execute(pick, A_CARD, 4)));
    for (const window of [ann, ben])
      await window.until("all picks", async () => (await inTray(window)) === 8);
    const inView = () =>
      [...document.querySelectorAll(".tray .lines")].map(
        (tray) =>
          tray.getBoundingClientRect().bottom <= innerHeight && tray.scrollHeight <= tray.clientHeight,
      );
    assert.deepEqual(await ann.browser.execute(inView), [true, true]);
    await ann.find(".entry.new");
    await ann.review("live-trade", "picks");
  });

  test("a card that is taken back is named and marked, withdraws the question, and locks Confirm", async () => {
    await ann.click("Confirm");
    await ann.find("dialog button", "Go ahead anyway");
    const name = (await bensTable())?.give[0]?.face.name;
    await ann.browser.execute(() =>
      new MutationObserver((_, observer) => {
        if (!document.querySelector(".gone")) return;
        document.body.dataset.locked = `${document.querySelector(".offer > .primary:disabled") !== null}`;
        observer.disconnect();
      }).observe(document.body, { childList: true, subtree: true }),
    );
    await ben.click(`Take back ${name}`);
    await ann.find("[role=status] .news", `Ben took back ${name}.`);
    await ann.find(".gone s", name);
    assert.equal(await ann.browser.execute(() => document.body.dataset.locked), "true");
    assert.equal(await ann.count("dialog[open]"), 0);
    assert.equal((await bensTable())?.they_confirmed, false);
    await ann.review("live-trade", "taken-back");
  });

  test("leaving the live table is asked about", async () => {
    await ann.click("Leave the table");
    await ann.see("It closes for Ben too");
    await ann.click("Close the table");
    await ben.see("The other player left the table");
  });

  test("a deck list, a backup and a game's file each open as what they are", async () => {
    const [list, backup] = [scratch("list"), scratch("mallory.backup")];
    writeFileSync(list, "9 Paper Moth\n9 Alley Fibber\n9 Poison Pen");
    freehold(mallory.home, "backup", "-o", backup);
    await ann.clickAndChoose("Open a Freehold file", list);
    await ann.see("27 cards");
    await ann.click("", "dialog .actions .primary");
    await ann.find("[role=status] button", "Show");
    await ann.review("deck-builder", "faults");
    await ann.click("Show", "[role=status] button");
    await ann.find("dialog .notice:nth-child(3)");
    await ann.review("faults");
    await ann.click("Close");
    await ann.clickAndChoose("Open a Freehold file", backup);
    await ann.find("[role=alert]", "That is a backup");
    await ann.clickAndChoose("Open a Freehold file", "rules/veiled-duel/rules.toml");
    await ann.find("h1", "Veiled Duel");
  });
});
