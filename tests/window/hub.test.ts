import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";

import { COMMAND, freehold, PASSPHRASE, scratch } from "./homes.ts";
import { playOn, reduceMotion } from "./table.ts";
import { Window } from "./window.ts";

describe("two players at a hub", () => {
  let hub: ChildProcessWithoutNullStreams;
  let ann: Window;
  let ben: Window;

  before(async () => {
    const home = scratch("hub");
    freehold(home, "init", "--name", "Hub");
    const env = { ...process.env, FREEHOLD_HOME: home, FREEHOLD_PASSPHRASE: PASSPHRASE };
    hub = spawn(COMMAND, ["serve", "--hub", "--listen", "127.0.0.1:0", "--json"], { env });
    const [line] = (await once(createInterface(hub.stdout), "line")) as [string];
    const { ticket } = JSON.parse(line) as { ticket: string };
    [ann, ben] = await Promise.all([Window.newPlayer("Ann"), Window.newPlayer("Ben")]);
    for (const window of [ann, ben]) {
      await window.useLoopback();
      await reduceMotion(window);
      await window.go("Friends");
      await window.click("Ways to find players");
      await window.fill("A hub's ticket", ticket);
      await window.click("Apply");
      await window.until("the setting", async () => (await window.call("online_settings", {})).hub);
      for (const step of ["Close", "Go online"]) await window.click(step);
    }
  });
  after(async () => {
    hub.kill();
    await Promise.all([ann.close(), ben.close()]);
  });

  test("they chat in the lobby", async () => {
    await ben.see("Ann");
    for (const window of [ann, ben]) await window.click("Lobby");
    await ann.fill("Write a message", "Anyone for a duel?");
    await ann.click("Send");
    await ben.see("Anyone for a duel?");
    await ben.review("lobby");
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
