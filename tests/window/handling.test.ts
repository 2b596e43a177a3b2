import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { Key } from "webdriverio";

import { scratch } from "./homes.ts";
import { drag, MY_MOVE } from "./table.ts";
import { Window } from "./window.ts";

/** Every kind of move, and no luck: one seat keeps the turn, and nothing is dealt. */
const SKIRMISH = {
  "rules.toml": `name = "Skirmish"
seats = [2, 2]
zones = [
  { name = "hand", each_seat = true, sees = "owner", shape = "fan", distance = 3 },
  { name = "field", each_seat = true, sees = "all", shape = "row", distance = 1 },
  { name = "cellar", each_seat = true, sees = "owner", shape = "row", distance = 2 },
]
needs = ["shuffle_hidden"]`,
  "game.rhai": `
fn faces() { ["Ant", "Bee", "Cat", "Whale", "Yak"].map(|name| #{ name: name, small: name.len == 3 }) }
fn setup() {
  create(zone("hand", 0), ["Ant", "Bee", "Whale"].map(|name| face(name)));
  create(zone("field", 0), face("Cat"));
  create(zone("field", 1), face("Yak"));
  start_turn(0);
}
fn actions(seat) {[
  play(zone("hand", 0)).only(#{ small: true }).then(|seat, card| move(card, zone("field", 0))),
  pick(zone("hand", 0)).label("Hide").asking("It goes to the cellar.").then(|seat, card| move(card, zone("cellar", 0))),
  action("Strike").pick(zone("field", 0)).pick(zone("field", 1)).then(strike),
  action("Rest").then(|seat| finish(seat)),
]}
fn strike(seat, card, foe) { card.turned = true; card.target = foe; log(\`\${card.name} strikes \${foe.name}.\`); }`,
};

describe("handling cards", () => {
  let window: Window;
  const card = (start: string, marked = "") => window.find(`[data-card]${marked}`, start);
  const focused = (selector: string, name: string) => window.find(`${selector}:focus`, name);

  before(async () => {
    const folder = scratch("skirmish");
    mkdirSync(folder);
    for (const [file, text] of Object.entries(SKIRMISH)) writeFileSync(join(folder, file), text);
    window = await Window.newPlayer("Dee");
    await window.go("Workshop");
    await window.click("Design and try out");
    await window.clickAndChoose("Open a folder", folder);
    await window.click("Play every seat");
    await window.find(MY_MOVE);
  });
  after(() => window.close());

  test("a card that can only be hidden is lit apart from one that can be played", async () => {
    await card("Ant", "[data-glow=bright]");
    await card("Whale", "[data-glow=faint]");
    await window.click("Hide");
    await card("Whale", "[data-glow=bright]");
    await card("Cat", ":not([data-glow])");
    await window.click("Cancel");
  });

  test("a drag plays a card face up, but asks before it hides one", async () => {
    await drag(window, await card("Ant"), await card("Yak"));
    await card("Ant, your field");
    await drag(window, await card("Whale"), await card("Yak"));
    await window.find(".menu button", "Hide It goes to the cellar.");
    assert.equal(await window.count("[data-zone='your cellar']"), 0);
    await window.review("card-menu");
    await window.click("Hide", ".menu button");
    await card("Whale, your cellar, face down to the others");
  });

  test("an arrow is drawn to a target, and stays on the turned card", async () => {
    await drag(window, await card("Cat"), await card("Yak"));
    await card("Cat, your field, Strike, turned, aimed at Yak");
    await window.find("path.aim");
    await window.find(".token.turned");
    await window.review("board", "arrow");
  });

  test("a card that the log names is shown under the pointer, or the focus", async () => {
    await (await window.find("[role=log] b", "Yak")).moveTo();
    await window.find("[role=log] .zoom [role=img]", "Yak");
    await window.focus("Cat", "[role=log] b");
    await window.find("[role=log] .zoom [role=img]", "Cat");
  });

  test("the keyboard is led through a menu, a target and a confirmation", async () => {
    const press = async (key: string, selector: string, name: string) => {
      await window.browser.keys(key);
      await focused(selector, name);
    };
    await window.browser.execute((bee) => bee.focus(), (await card("Bee")) as unknown as HTMLElement);
    await press(Key.Enter, ".menu button", "Play");
    await press(Key.Escape, "[data-card]", "Bee");
    await press(Key.ArrowUp, "[data-card]", "Whale");
    await press(Key.ArrowUp, "[data-card]", "Ant");
    await press(Key.Enter, "[data-card]", "Yak");
    await press(Key.Enter, "[data-card][aria-pressed=true]", "Yak");
    await window.browser.keys(Key.Enter);
    await window.find("[role=log] p", "Ant strikes Yak.");
  });
});
