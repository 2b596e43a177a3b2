import { after, before, describe, test } from "node:test";

import { playOn, quietPlayer } from "./table.ts";
import type { Window } from "./window.ts";

describe("two players at a hub that one of them runs", () => {
  let ann: Window;
  let ben: Window;

  before(async () => {
    [ann, ben] = await Promise.all([quietPlayer("Ann"), quietPlayer("Ben")]);
    for (const window of [ann, ben]) {
      await window.go("Friends");
      await window.click("Ways to find players");
    }
  });
  after(() => Promise.all([ann.close(), ben.close()]));

  test("one switches a hub on, and the other pastes its ticket", async () => {
    await ann.click("Run a hub");
    await ann.find("[aria-checked=true]", "Run a hub");
    await ann.review("finding");
    for (const step of ["Close", "My ticket"]) await ann.click(step);
    await ben.fill("A hub's ticket", await ann.ticket());
    await ann.click("Close");
    await ben.click("Apply");
    await ben.until("the setting", async () => (await ben.call("online_settings", {})).hub);
    for (const step of ["Close", "Go online"]) await ben.click(step);
    await ben.find(".tile strong", "Ann");
  });

  test("they chat in the lobby", async () => {
    for (const window of [ann, ben]) await window.click("Lobby");
    await ann.fill("Write a message", "Anyone for a duel?");
    await ann.click("Send");
    await ben.see("Anyone for a duel?");
    await ben.review("friends", "lobby");
  });

  test("one invites the other, and they play to the end", async () => {
    await ann.click("Ben", ".tile strong");
    await ann.click("Invite to play");
    await ann.click("Set up a table of Veiled Duel");
    await ann.click("Open the table");
    await ben.see("Ann invites you to play Veiled Duel");
    await ben.click("Sit down");
    await ben.see("Empty seat");
    await ben.click("Sit down", "main button");
    await playOn([ann, ben]);
    for (const window of [ann, ben]) await window.click("Back to the games");
  });

  test("one blocks the other", async () => {
    await ben.go("Friends");
    await ben.click("Ann", ".tile strong");
    await ben.click("Block");
    await ben.click("Block", "dialog button");
    await ben.find("button", "Unblock");
  });
});
