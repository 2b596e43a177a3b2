import assert from "node:assert/strict";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { freehold, scratch } from "./homes.ts";
import {
  concede,
  matchOf,
  MY_MOVE,
  PLAN,
  playOn,
  quietPlayer,
  RESULT,
  SEAT,
  setUp,
  tableOf,
} from "./table.ts";
import { MARKUP, Window } from "./window.ts";

describe("a match between two windows", () => {
  let ann: Window;
  let ben: Window;

  async function benLooksAt(ticket: string, role = "A player") {
    await ben.go("Play");
    await ben.click("Join a table");
    await ben.fill("Ticket", ticket);
    for (const step of [role, "Look at the table"]) await ben.click(step);
  }

  async function benLooksAtAnnsTable() {
    await ann.click("Open the table");
    await benLooksAt(await ann.ticket());
    await ben.find("button", "Sit down");
  }

  before(async () => {
    [ann, ben] = await Promise.all([quietPlayer("Ann"), quietPlayer("Ben")]);
    for (const window of [ann, ben]) {
      const set = (await window.call("sets", {})).find(({ name }) => name === "Five Elements")?.id ?? "";
      for (const starter of [null, null]) await window.call("open_pack", { set, starter });
    }
  });
  after(() => Promise.all([ann.close(), ben.close()]));

  test("a weak dealer is named before anyone sits down", async () => {
    await setUp(ann, "Spades");
    await ann.click("Friendly deal");
    await benLooksAtAnnsTable();
    await ben.see("all hands become public after the game");
    await ben.review("room", "invited");
    await ben.click("Leave");
    await ann.click("Add a bot");
    await ann.see("Bot on the host's computer");
    await ann.review("room");
  });

  test("a spectator sees the table, and no hand", async () => {
    await benLooksAt(await ann.ticket(), "A spectator");
    for (const sign of ["Bot 2", "1 watching"]) {
      await ann.click("Add a bot");
      await ann.see(sign);
    }
    await ben.see("You are watching");
    await ben.find("[data-card]", "Face-down card, Ann's hand");
    const hands = (await tableOf(ben)).zones
      .filter(({ name }) => name === "hand")
      .flatMap(({ cards }) => cards);
    assert.ok(hands.length > 0 && hands.every(({ face }) => face === null));
    await ben.click("Leave the table");
    await concede(ann);
  });

  test("built-in cards need no question, and Five Elements begins", async () => {
    await setUp(ann, "Five Elements", { "Points to win": 2 });
    await ann.select("Time for a move", "5 minutes");
    await benLooksAtAnnsTable();
    await ben.click("Sit down");
    await Promise.all([ann, ben].map((window) => window.see("Verified")));
    assert.equal((await matchOf(ben)).dealer.name, "gm");
    await ben.click("Verified");
    await ben.review("checks");
    await ben.click("Close");
  });

  test("neither window holds the other's hand", async () => {
    for (const [window, rival] of [
      [ann, "Ben"],
      [ben, "Ann"],
    ] as const) {
      await window.find("[data-card]", `Face-down card, ${rival}'s hand`);
      const { zones, me } = await tableOf(window);
      const theirs = zones.find(({ name, owner }) => name === "hand" && owner !== me);
      assert.ok(theirs?.cards.every(({ face }) => face === null));
    }
  });

  test("they chat, and markup stays text", async () => {
    await ben.fill("Say something", MARKUP);
    await ben.click("Send");
    await ann.see(MARKUP);
    assert.equal(await ann.count("#injected"), 0);
  });

  test("a player who drops out comes back to the same match", async () => {
    await playOn([ann, ben], async () => (await tableOf(ann)).moves >= 4);
    await ben.close();
    await ann.see("Waiting for Ben to come back");
    await ann.review("board", "dropped");
    ben = await Window.launch(ben.home);
    await ben.unlock();
    await ben.go("Play");
    await ben.click("Resume");
    await playOn([ann], async () => (await ben.count(MY_MOVE)) > 0);
    assert.ok((await tableOf(ben)).moves >= 4);
    await ben.review("board", "five-elements");
  });

  test("a host who comes back at another address is found by a new ticket", async () => {
    await ann.close();
    await ben.click("New ticket");
    await ben.review("new-ticket");
    await ben.fill("Ticket", "freehold1broken");
    await ben.click("Resume");
    await ben.find("[role=alert]");
    assert.equal((await matchOf(ben)).stage.kind, "playing");
    ann = await Window.launch(ann.home);
    await ann.unlock();
    await ann.call("go_online", {});
    await ann.go("Play");
    for (const step of ["Resume", "Ticket"]) await ann.click(step);
    const ticket = await ann.ticket();
    await ann.click("Close");
    await ben.fill("Ticket", ticket);
    await ben.click("Resume");
    await ann.until("Ben back", async () => (await matchOf(ann)).players.every(({ connected }) => connected));
  });

  test("they play to the end, and agree on the winner", async () => {
    await playOn([ann, ben]);
    const [hers, his] = await Promise.all([tableOf(ann), tableOf(ben)]);
    assert.deepEqual(hers.outcome, his.outcome);
    assert.ok(hers.outcome?.kind === "finished");
    const [winner, loser] = hers.outcome.winners.includes(0) ? [ann, ben] : [ben, ann];
    await winner.find("h2", "Victory");
    await loser.find("h2", "Defeat");
    await winner.review("result", "victory");
    for (const window of [ann, ben]) {
      await window.click("Back to the games");
      await window.find("button", "Watch again");
    }
  });

  test("a sealed deck outlasts a look at another screen, and a file asks before it leads away", async () => {
    const [kept] = await ann.call("kept_matches", {});
    const replay = scratch("match.freehold-replay");
    await ann.call("save_replay", { id: kept?.id ?? "", path: replay });
    await setUp(ann, "Five Elements");
    await ann.click("Sealed");
    await benLooksAtAnnsTable();
    await ben.click("Sit down");
    await ann.click("", "ul[aria-label='Your packs'] button");
    for (const screen of ["Collection", "Play"]) await ann.go(screen);
    await ann.click("Return");
    await ann.find("section strong", "1 /");
    await ann.clickAndChoose("Open a Freehold file", replay);
    await ann.see("That takes you away from your table");
    for (const step of ["Look at the file", "Close the replay", "Return"]) await ann.click(step);
    await ann.find("section strong", "1 /");
  });

  test("Leave asks before it closes the table for both", async () => {
    await ann.click("Leave");
    await ann.see("It closes for Ben too");
    await ann.review("confirmation", "leave");
    await ann.click("Close the table");
    await ben.click("Back to the games");
  });

  test("a match that ends takes the question of leaving with it, and a failed save shows over the result", async () => {
    await setUp(ann, "Veiled Duel");
    await benLooksAtAnnsTable();
    await ben.click("Sit down");
    await ben.see("Verified");
    await ann.click("Leave the table");
    await ann.review("leaving");
    await ben.call("concede", { id: (await matchOf(ben)).id });
    await ann.find("h2", "Victory");
    assert.equal(await ann.count("dialog[open]"), 1);
    await ann.clickAndChoose("Save the replay", join(scratch("nowhere"), "duel.freehold-replay"));
    await ann.find(`${RESULT} [role=alert]`);
    await ann.review("result", "failed-save");
  });

  test("the host asks for a rematch, and the friend who is still looking at the result accepts", async () => {
    await ann.click("Rematch");
    await ben.see("Ann asks for a rematch");
    await ben.review("result", "rematch");
    await ben.click("Accept the rematch");
    for (const window of [ann, ben]) await window.find(".orders");
  });

  test("Play tells of a match that ends while the player is away from it", async () => {
    for (const step of ["Leave the table", "Step away"]) await ann.click(step);
    await ann.find(".badge", "Unfinished");
    await concede(ben);
    await ann.see("Your match of Veiled Duel has ended");
    await ann.until("the list to follow", async () => !(await ann.text()).includes("Unfinished"));
    await ann.review("play", "ended");
    for (const step of ["Show the result", "Back to the games"]) await ann.click(step);
  });

  test("a guest is warned of rules that they do not know", async () => {
    const game = scratch("duel");
    cpSync("rules/veiled-duel", game, { recursive: true });
    appendFileSync(join(game, "duel.rhai"), "fn on_turn_end(seat) {}");
    // The set-up offers neither a folder nor so short a clock.
    const { ticket } = await ann.call("open_table", {
      plan: { ...PLAN, game, clock_seconds: 1 },
      seat: SEAT,
    });
    await benLooksAt(ticket ?? "");
    await ben.see("they match no game that you have");
    await ben.review("room", "unknown-game");
  });

  test("a player who runs out of time can be abandoned", async () => {
    await ben.click("Accept the rules and sit down");
    await ann.click("Return");
    await ann.find(MY_MOVE);
    await playOn([ann], async () => {
      const { play } = await matchOf(ann);
      const [hers, his] = play?.table.seats ?? [];
      return !hers?.choosing && his?.choosing && play?.clock?.seconds_left === 0;
    });
    await ben.see("Your time has run out");
    await ann.see("Ben ran out of time");
    assert.equal(await ann.count("[data-card][aria-pressed=true]"), 1, "her waiting card stays marked");
    await ann.review("board", "late");
    for (const step of ["Abandon", "Abandon it"]) await ann.click(step);
    await ann.see("Nobody wins: the table was left waiting for Ben");
    await ben.find("h2", "Abandoned");
  });

  test("a guest with a newer revision is told so, and hosts that in its place", async () => {
    for (const window of [ann, ben]) await window.click("Back to the games");
    const [designer, folder] = [scratch("home"), scratch("game")];
    freehold(designer, "init", "--name", "Dee");
    freehold(designer, "rules", "new", folder);
    for (const readers of [[ann, ben], [ben]]) {
      const path = scratch("set.freehold");
      freehold(designer, "issuer", "publish", folder, "-o", path);
      for (const window of readers) await window.call("import_file", { path });
      appendFileSync(join(folder, "game.rhai"), "// Revised.\n");
    }
    const game = (await ann.call("games", {})).at(-1)?.id ?? "";
    const { ticket } = await ann.call("open_table", { plan: { ...PLAN, game, sealed: true }, seat: SEAT });
    await benLooksAt(ticket ?? "");
    await ben.see("The host has revision 1 of Dee's game. You have revision 2");
    await ben.review("room", "older-revision");
    await ben.click("Host the newest instead");
    await ben.find("input[aria-label=Ticket]");
    await ann.until("the invitation", async () => (await ann.call("online_status", {})).invitations.length);
  });
});
