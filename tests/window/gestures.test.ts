import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { matchOf, PLAN, quietPlayer, SEAT, tableOf } from "./table.ts";
import type { Window } from "./window.ts";

const [ANN, BEN] = [0, 1];

describe("gestures and undo at the open table", () => {
  let ann: Window;
  let ben: Window;

  /** As Ann sees it. */
  async function cardsIn(name: string, seat = ANN) {
    const { zones } = await tableOf(ann);
    return zones.find((zone) => zone.name === name && zone.owner === seat)?.cards ?? [];
  }

  type Cards = Awaited<ReturnType<typeof cardsIn>>;
  const untilIn = (name: string, what: string, holds: (cards: Cards) => unknown) =>
    ann.until(`${what} in the ${name}`, async () => holds(await cardsIn(name)));

  const card = async (zone: string, place: number) =>
    `.cards [data-card="${(await cardsIn(zone)).at(place)?.id}"]`;
  const field = (zone: string) => `[data-field="${zone} ${ANN}"]`;
  const pointer = () => ann.browser.action("pointer", { id: "mouse" });

  async function pointAt(selector: string, x = 0) {
    await ann.settle();
    await pointer()
      .move({ origin: await ann.find(selector), x })
      .perform(true);
    await ann.settle();
  }

  async function carry(from: string, to: string, label: string, x = 0) {
    await pointAt(from);
    await pointer().down().perform(true);
    await pointAt(to, x);
    await ann.find(".board > p strong", label);
  }

  const letGo = () => pointer().up().perform(true);

  before(async () => {
    [ann, ben] = await Promise.all([quietPlayer("Ann"), quietPlayer("Ben")]);
    const game = (await ann.call("games", {})).find(({ name }) => name === "Open Table")?.id ?? "";
    const { ticket } = await ann.call("open_table", {
      plan: { ...PLAN, game, set: "Five Elements" },
      seat: SEAT,
    });
    const { id } = await ben.call("join_table", { ticket: ticket ?? "", watch: false });
    await ben.until("the invitation", async () => (await matchOf(ben)).stage.kind === "invited");
    await ben.call("sit_down", { id, seat: SEAT });
    for (const window of [ann, ben]) {
      await window.go("Play");
      await window.click("Return");
      await window.find("button", "Draw a card");
    }
  });
  after(() => Promise.all([ann.close(), ben.close()]));

  test("a drag plays a card, though the other player moves in the middle of it", async () => {
    await carry(await card("hand", 0), field("front"), "Move to: Front row");
    await ben.browser.keys("d");
    await ann.see("Ben draws a card");
    await letGo();
    await untilIn("front", "a card face up", ([card]) => card?.face_up);
    assert.equal((await cardsIn("hand", BEN)).length, 8);
  });

  test("a double click plays and draws, and keys wait for nothing", async () => {
    await pointAt(await card("hand", -1));
    await pointer().down().up().down().up().perform(true);
    await untilIn("front", "two cards", (cards) => cards.length === 2);
    await ann.until("no preview of the card that left", async () => (await ann.count(".zoom")) === 0);
    await pointAt(await card("front", 0));
    for (const key of "ccct") await ann.browser.keys(key);
    await untilIn(
      "front",
      "a turned card with three counters",
      ([card]) => card?.turned && card.counters.Counter === 3,
    );
    await ann.find(".zoom");
    await ben.find("[data-card]", (await tableOf(ben)).faces[(await cardsIn("front"))[0]?.face ?? -1]?.name);
  });

  test("a move is undone only if the other player allows it", async () => {
    await ann.find("[aria-disabled=false]", "Undo");
    await ann.browser.keys([Key.Ctrl, "z"]);
    await ben.see("Ann asks to take back the last move.");
    await ben.review("undo-question");
    await ben.click("Refuse");
    await ann.find(".toast", "Ben said no.");
    assert.ok((await cardsIn("front"))[0]?.turned);
    await pointAt(await card("front", 0));
    await ann.browser.keys("t");
    await untilIn("front", "a straight card", ([card]) => !card?.turned);
    await ann.click("Undo", "[aria-disabled=false]");
    await ben.click("Allow it");
    await untilIn("front", "a turned card", ([card]) => card?.turned);
  });

  test("a card that is dropped on another is attached, and a box selects both", async () => {
    await carry(await card("front", 1), await card("front", 0), "Attach");
    await letGo();
    await untilIn("front", "an attached card", (cards) => cards.some(({ attached }) => attached !== null));
    await pointAt(field("front"), -200);
    await pointer().down().perform(true);
    await pointAt(field("front"), 200);
    await letGo();
    await ann.see("2 cards selected");
    await ann.browser.keys(Key.Delete);
    await untilIn("discard", "both cards", (cards) => cards.length === 2);
  });

  test("the top cards are seen by one player alone, and reordered by a drag; that cannot be undone", async () => {
    await ann.browser.keys("l");
    await ann.review("inputs");
    await ann.browser.keys(Key.Enter);
    await ann.find(".browser li:nth-child(3)");
    await ann.click("Undo");
    await ann.find(".toast", "A hidden card has been seen");
    await ann.review("pile");
    const [third, second, first] = (await cardsIn("deck")).slice(-3).map(({ face }) => face);
    await carry(".browser li:nth-child(3) button", ".browser li:first-child button", "Put here");
    await letGo();
    await ann.see("to the top of their deck");
    assert.deepEqual(
      (await cardsIn("deck")).slice(-3).map(({ face }) => face),
      [second, first, third],
    );
    const decks = (await tableOf(ben)).zones.filter(({ name }) => name === "deck");
    assert.ok(decks.flatMap(({ cards }) => cards).every(({ face }) => face === null));
    await ann.click("Stop looking");
    await ann.until("the browser shut", async () => (await ann.count(".browser")) === 0);
  });

  test("the keyboard alone opens a card's menu, which outlasts the other player's move", async () => {
    await ben.press("", ".cards [tabindex='0']");
    await ben.find("[role=menuitem]:focus", "Play");
    await ann.click("Lower Life");
    await ben.see("Ann loses 1 life, and has 19");
    await ben.review("open-table-menu");
    for (const key of [Key.ArrowDown, Key.Enter]) await ben.browser.keys(key);
    await ann.find("[data-card]", "Face-down card, Ben's front row");
    await ben.find("[data-card]:focus");
    await ben.browser.keys([Key.Shift, "/"]);
    assert.match(await ben.dialogText(), /Shift\+P\s*Play face down/);
    await ben.review("key-sheet");
  });
});
