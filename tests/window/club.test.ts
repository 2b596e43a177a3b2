import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import type { EventPlan, EventScore } from "../../ui/src/api/generated/index.ts";
import { freehold, freeholdBeside, scratch } from "./homes.ts";
import { MY_MOVE, playOn, quietPlayer } from "./table.ts";
import type { Window } from "./window.ts";

const BOTS = ["Cy", "Di", "<b>Eve</b>"].map((name) => ({ name, home: scratch("bot") }));

interface Ending {
  standings: { name: string; points: number }[];
}

describe("a club night", () => {
  const night = new AbortController();
  let ann: Window;
  let ben: Window;
  let endings: Promise<Ending[]>;

  const standingsIn = (window: Window) =>
    window.browser.execute(() =>
      [...document.querySelectorAll("[aria-label=Standings] tbody tr")].map((row) => ({
        name: row.querySelector("bdi")?.textContent,
        points: Number(row.querySelector("td strong")?.textContent),
      })),
    );

  async function ticketBehind(button: string) {
    await ann.click(button);
    const ticket = await ann.ticket();
    await ann.click("Close");
    return ticket;
  }

  before(async () => {
    [ann, ben] = await Promise.all([quietPlayer("Ann"), quietPlayer("Ben")]);
    for (const window of [ann, ben]) {
      await window.go("Club");
      window.byKeys = true;
    }
  });
  after(() => {
    night.abort();
    return Promise.all([ann.close(), ben.close()]);
  });

  test("Ann runs a club, and Ben joins it", async () => {
    for (const step of ["Run a club", "Open the club"]) await ann.click(step);
    await ben.review("club");
    await ben.click("Join a club");
    await ben.review("join-club");
    await ben.fill("The club's ticket", await ticketBehind("The club's ticket"));
    await ben.click("Join");
    await ben.find("h1", "Ann's club");
    await ben.review("club-tables");
    await ben.click("Lobby");
    await ben.review("club-lobby");
    await ben.click("Lobby");
  });

  test("Ann organises an event with prizes, and Ben enters from the lobby", async () => {
    for (const step of ["Events", "Organise an event", "Add a prize", "Add a prize"]) await ann.click(step);
    await ann.fill("Name", "Friday duels");
    await ann.select("Game", "Veiled Duel");
    await ann.fill("Cards in each hand", "3");
    await ann.fill("Most players", "4");
    await ann.select("Next round", "When I say");
    await (await ann.find("[aria-label='Prize 2'] label.grow input")).setValue(4);
    await ann.reviewLayout("organise");
    await ann.click("Open for entries");
    await ben.click("Events");
    await ben.find(".tile", "Friday duels");
    await ben.reviewLayout("club-events");
    await ben.click("Friday duels");
    await ben.see("Cards in each hand: 3");
    await ben.reviewLayout("event", "entering");
    await ben.click("Enter the event");
    await ben.see("You are in");
  });

  test("three more enter by ticket, and Ben is taken to his table and back", async () => {
    const ticket = await ticketBehind("Ticket");
    endings = Promise.all(
      BOTS.map(async ({ name, home }) => {
        await freeholdBeside(home, night.signal, "init", "--name", name);
        return freeholdBeside<Ending>(home, night.signal, "event", "join", ticket, "--bot", "--think", "0");
      }),
    );
    endings.catch(() => undefined);
    await ben.find(MY_MOVE);
    await ben.see("Referee: Ann");
    await ben.reviewLayout("board", "refereed");
    await playOn([ben]);
    await ben.see("Ann has signed the result");
    await ben.click("Back to the event");
    await ben.see("Round 1 is over");
  });

  test("Ann pairs the next round, gives Ben more time, and rules on his match", async () => {
    await ann.click("Pair round 2");
    const table = await ben.until("his table", async () => /Round 2, table (\d)/.exec(await ben.text())?.[1]);
    await ann.click(`+2 min for table ${table}`);
    await ben.find("[role=timer]", "3:");
    await ann.reviewLayout("event", "round");
    for (const step of [`Rule on table ${table}`, "Ben won"]) await ann.click(step);
    await ann.fill("Why", "The other had to go");
    await ann.review("scoring");
    await ann.click("Make the ruling");
    await ben.see("Round 2 is over");
    await ben.see("The other had to go");
  });

  test("everyone ends with the same standings, which Ann saves", async () => {
    await ann.click("Finish and give the prizes");
    await ben.see("You finished");
    await ben.reviewLayout("event", "finished");
    const standings = await standingsIn(ben);
    assert.equal(standings.length, 4);
    assert.deepEqual(await standingsIn(ann), standings);
    for (const ending of await endings)
      assert.deepEqual(
        ending.standings.map(({ name, points }) => ({ name, points })),
        standings,
      );

    const [sheet, file] = [scratch("standings.csv"), scratch("friday.freehold-event")];
    await ann.clickAndChoose("Save as a spreadsheet", sheet);
    await ann.see(`Saved as ${sheet}`);
    assert.match(readFileSync(sheet, "utf8"), /Ben/);
    await ann.clickAndChoose("Save the event's file", file);
    await ann.see(`Saved as ${file}`);
    assert.ok(freehold<{ valid: boolean }>(scratch("nobody"), "event", "verify", file).valid);
  });

  test("Ben's prize comes by itself, and his record has the match that he played", async () => {
    const packs = (await standingsIn(ben))[0]?.name === "Ben" ? 3 : 2;
    await ben.see(`Ann sent you ${packs} packs`);
    await ben.click("Open them");
    await ben.see("From Ann");
    for (let left = packs - 1; left >= 0; left -= 1)
      for (const step of ["Tear it open", "Turn them all", left > 0 ? "Next pack" : "Done"])
        await ben.click(step);
    assert.equal(await ben.count(".tidings"), 0);
    for (const step of ["Back to the club", "My record"]) await ben.click(step);
    await ben.find("tbody th", "Veiled Duel");
    await ben.reviewLayout("club-record");
  });

  test("Ben wants a card of Ann's, offers one of his for it, and hears her answer", async () => {
    await ann.openBooster();
    const owned = async (window: Window) =>
      (await window.call("collection", { owner: null })).stacks.filter(({ copies }) => copies.length > 0);
    const [hers] = await owned(ann);
    const his = (await owned(ben)).find(({ design }) => design !== hers?.design);
    assert.ok(hers?.copies[0] && his);
    await ann.call("mark_spare", { card: hers.copies[0].id, spare: true });
    await ann.call("mark_wanted", { design: his.design, count: 1 });
    await ann.call("market_matches", {});
    await ben.go("Collection");
    for (const [{ face }, shown, mark] of [
      [hers, "Owned or not", "Want"],
      [his, "Owned", "Spare No."],
    ] as const) {
      await ben.select("Show", shown);
      await ben.fill("Search cards", face.name);
      await ben.click(face.name, "ul[aria-label=Cards] [role=img]");
      for (const step of [mark, "Close"]) await ben.click(step);
    }
    await ben.go("Club");
    await ben.click("Market");
    await ben.see("has 1 that you want and wants 1 that you have");
    await ben.reviewLayout("club-market");
    for (const step of ["Offer 1 for 1", "Go ahead anyway"]) await ben.click(step);
    await ann.go("Trade");
    for (const step of ["Accept", "Make the trade"]) await ann.click(step);
    await ben.see("Mark some cards");
  });

  test("Ann gives a pack to everyone in the lobby", async () => {
    await ann.go("Club");
    for (const step of ["Give packs or cards", "Everyone here"]) await ann.click(step);
    await ann.fill("A few words", "Thanks for coming");
    await ann.reviewLayout("give");
    await ann.click("Give to");
    await ben.see("Ann sent you a pack. Thanks for coming");
  });

  test("a sealed knockout has Ben build a deck, and Ann's ruling fills its bracket", async () => {
    const game = (await ann.call("games", {})).find(({ name }) => name === "Five Elements")?.id ?? "";
    const plan: EventPlan = {
      name: "Cup",
      game,
      players: 2,
      starts_when_full: true,
      system: "knockout",
      decks: "sealed",
      options: {},
      prizes: [],
    };
    const { id, ticket } = (await ann.call("organise_event", { plan })).summary;
    for (const step of ["Events", "Cup", "Enter the event"]) await ben.click(step);
    freeholdBeside(BOTS[0]?.home ?? "", night.signal, "event", "join", ticket ?? "", "--bot").catch(
      () => undefined,
    );
    await ben.click("Build it for me");
    await ben.review("event-deck");
    await ben.click("My deck is ready");
    await ben.find(".orders");
    const score: EventScore = { wins: [1, 0], draws: 0 };
    await ann.call("order_event", { id, order: { kind: "rule", round: 1, table: 1, score, note: "" } });
    await ben.click("Bracket");
    await ben.review("bracket");
    await ben.click("About this event");
    await ben.review("about-event");
    await ben.click("Close");
    await ben.go("Play");
    await ben.find(".badge", "Called off");
  });
});
