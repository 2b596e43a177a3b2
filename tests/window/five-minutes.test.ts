import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { allowDrops, drop, launchAgain, pictureFolder } from "./dropping.ts";
import { matchOf, quietPlayer, tableOf } from "./table.ts";
import type { Window } from "./window.ts";

const [DEE, BEN] = [0, 1];

/** It follows the first part of the tutorial. */
describe("from a folder of 60 pictures to a game with a friend", () => {
  let dee: Window;
  let ben: Window;

  async function cardsIn(window: Window, name: string, seat: number) {
    const { zones } = await tableOf(window);
    return zones.find((zone) => zone.name === name && zone.owner === seat)?.cards ?? [];
  }

  const showsPicture = (window: Window, card: number | undefined) =>
    window.until(`the picture of card ${card}`, () =>
      window.browser.execute(
        (card) => !!document.querySelector<HTMLImageElement>(`[data-card="${card}"] img`)?.naturalWidth,
        card,
      ),
    );

  before(async () => {
    await allowDrops();
    [dee, ben] = await Promise.all([quietPlayer("Dee"), quietPlayer("Ben")]);
  });
  after(() => Promise.all([dee.close(), ben.close()]));

  test("the designer drops the folder, and opens a table", async () => {
    drop(dee, pictureFolder("Harbour", 60));
    await dee.see("60 cards imported");
    await dee.review("imported", "sixty");
    await dee.click("Play it at the open table");
    await dee.find("button", "Build");
    await dee.review("setup", "folder");
    await dee.click("Build");
    await dee.see("Build a deck");
    await dee.review("proxy-builder", "folder");
    for (const step of ["Done", "Open the table"]) await dee.click(step);
  });

  test("the friend needs only the ticket", async () => {
    const ticket = await dee.ticket();
    launchAgain(ben);
    await ben.go("Play");
    await ben.click("Join a table");
    await ben.fill("Ticket", ticket);
    await ben.click("Look at the table");
    await ben.see("Anyone may use any card of Harbour, owned or not");
    await ben.find("button", "Build");
    await ben.review("room", "folder");
    await ben.click("Sit down");
    for (const window of [dee, ben]) await window.find("button", "Draw a card");
    assert.deepEqual((await ben.call("collection", { owner: null })).stacks, []);
    assert.ok((await matchOf(ben)).proxies);
  });

  test("each plays a card, and sees the other's picture but not their hand", async () => {
    for (const [window, other, seat] of [
      [ben, dee, BEN],
      [dee, ben, DEE],
    ] as const) {
      const card = (await cardsIn(window, "hand", seat)).at(-1)?.id;
      await window.doubleClick(`.cards [data-card="${card}"]`);
      await other.until("a card played", async () => (await cardsIn(other, "front", seat))[0]?.face_up);
      await showsPicture(other, (await cardsIn(other, "front", seat))[0]?.id);
      await window.click("Draw a card");
      await other.until("a card drawn", async () => (await cardsIn(other, "hand", seat)).length === 7);
      assert.ok((await cardsIn(other, "hand", seat)).every(({ face }) => face === null));
    }
    await dee.see("Ben draws a card");
    await ben.see("Dee draws a card");
    await ben.review("open-table", "pictures");
  });
});
