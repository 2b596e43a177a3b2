import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";

import { illustratedSet } from "./designers.ts";
import { freehold, scratch } from "./homes.ts";
import { matchOf, playOn, reduceMotion, setUp, tableOf } from "./table.ts";
import { Window } from "./window.ts";

const LOSSY_LINK = resolve("target/debug/examples/lossy-link");

describe("two designers with 60 full-size pictures, at 5 Mbit/s, 100 ms each way and 2% loss", () => {
  let ann: Window;
  let ben: Window;
  let link: ChildProcess | undefined;

  async function designer(name: string, set: string, folder: string) {
    const home = scratch("home");
    freehold(home, "init", "--name", name);
    freehold(home, "issuer", "publish", folder, "-o", scratch("set.freehold"));
    freehold(home, "booster", "open", set, "--starter", "All");
    const window = await Window.launch(home);
    await window.unlock();
    await window.useLoopback();
    await reduceMotion(window);
    return window;
  }

  const picturesAwaited = async (window: Window) => (await matchOf(window)).play?.pictures_awaited;

  before(async () => {
    const [hers, his] = [illustratedSet("Masks", 0), illustratedSet("Embers", 30)];
    appendFileSync(join(his, "cards/taproom-braggart.rhai"), "// Ben's own version.\n");
    [ann, ben] = await Promise.all([designer("Ann", "Masks", hers), designer("Ben", "Embers", his)]);
  });
  after(() => Promise.all([ann.close(), ben.close(), link?.kill()]));

  test("each is asked about the other's cards, and is waited for meanwhile", async () => {
    await setUp(ann, "Hearsay", { "Starting life": 3 });
    await ann.review("setup", "dealers");
    await ann.click("Open the table");
    const ticket = await ann.ticket();
    const started = (link = spawn(LOSSY_LINK, ["127.0.0.1:0", ticket]));
    const [farTicket] = await once(createInterface(started.stdout), "line");
    await ben.go("Play");
    await ben.click("Join a table");
    await ben.fill("Ticket", farTicket);
    for (const step of ["Look at the table", "Sit down"]) await ben.click(step);

    await ben.see("whom you have not chosen to trust");
    await ben.click("Play anyway");
    await ben.see("Waiting for Ann");
    await ben.review("room", "waiting");
    await ann.see("A script can see your cards");
    await ann.click("1 card with a new script");
    await ann.review("room", "scripts");
    await ann.click("Accept the scripts and play");
  });

  test("play begins before the pictures have come", async () => {
    await ben.see("pictures to come");
    assert.equal((await matchOf(ben)).dealer.title, "Quick shuffle");
    await playOn([ann, ben], async () => (await tableOf(ann)).moves >= 4);
    await ben.review("board", "pictures-to-come");
  });

  test("all the pictures come, and the two agree on the winner", async () => {
    for (const window of [ann, ben]) {
      for (let left = await picturesAwaited(window); left; left = await picturesAwaited(window)) {
        await window.until("another picture", async () => (await picturesAwaited(window)) !== left);
      }
      const faces = (await matchOf(window)).play?.faces ?? [];
      assert.equal(faces.filter(({ image }) => image).length, 60);
    }
    await playOn([ann, ben]);
    const [hers, his] = await Promise.all([tableOf(ann), tableOf(ben)]);
    assert.equal(hers.outcome?.kind, "finished");
    assert.deepEqual(hers.outcome, his.outcome);
  });
});
