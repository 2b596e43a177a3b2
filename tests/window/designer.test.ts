import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { scratch } from "./homes.ts";
import { playOn, reduceMotion } from "./table.ts";
import { MARKUP, Window } from "./window.ts";

const ROUND_TABLE = {
  "RULES.md": `# Round Table\n\n${MARKUP}\n\nPlay **one** card. [A link](javascript:alert(1)) ![A picture](http://127.0.0.1/x.png)`,
  "rules.toml": `name = "Round Table"
seats = [2, 8]
zones = [
  { name = "hand", each_seat = true, sees = "owner", shape = "fan", distance = 3 },
  { name = "trick", sees = "all", shape = "row" },
]`,
  "game.rhai": `
fn faces() { [2, 3, 4, 5].map(|rank| #{ name: \`\${rank}\`, corner: \`\${rank}\`, symbol: "heart", colour: "#b3261e" }) }
fn setup() { for hand in zones("hand") { create(hand, all_faces()); } start_turn(0); }
fn actions(seat) { [play(zone("hand", seat)).then(played)] }
fn played(seat, card) { move(card, zone("trick")); if zone("trick").len == seat_count() { finish(seat); } end_turn(); }
fn stats(seat) { [["Cards", zone("hand", seat).len]] }`,
};

describe("the designer's bench", () => {
  let window: Window;
  const folder = scratch("game");
  const script = join(folder, "game.rhai");
  const edit = (from: string, to: string) =>
    writeFileSync(script, readFileSync(script, "utf8").replace(from, to));

  before(async () => (window = await Window.newPlayer("Dee")));
  after(() => window.close());

  test("a new game passes its check and its scenarios, and is simulated", async () => {
    await reduceMotion(window);
    window.byKeys = true;
    await window.go("Workshop");
    await window.click("Design and try out");
    await window.review("empty-bench");
    await window.click("New game");
    await window.review("templates");
    await window.clickAndChoose("Start from Simple", folder);
    await window.see("No problems");
    await window.click("Run the scenarios");
    await window.see("passed.");
    await window.fill("Games", "40");
    await window.click("Simulate");
    await window.see("40 games of");
    await window.see("Games drawn:");
    await window.see("May be chance");
    await window.review("bench");
  });

  test("a saved mistake is shown with its file and line", async () => {
    edit("const HAND = 3;", "const HAND = = 3;");
    await window.see("game.rhai, line 1");
    await window.review("bench", "fault");
    edit("= = 3", "= 3");
    edit("card.might +", "card.mihgt +");
    await window.see("did you mean might?");
    await window.find("mark", "mihgt");
    await window.review("bench", "misspelt");
    edit("mihgt", "might");
    await window.see("No problems");
  });

  test("the designer plays every seat, and a save keeps the position", async () => {
    await window.click("Play every seat");
    await playOn([window], async () => (await window.text()).includes("Round 2 of"));
    edit("`Round ${game.round} of", "`Climb ${game.round} of");
    await window.see("Climb 2 of");
    await window.review("trial");
    await playOn([window]);
    await window.click("Back to the bench");
  });

  test("publishing shows what it changes, and signs nothing that was not shown", async () => {
    await window.click("Publish");
    await window.see("This is a new set");
    await window.review("publishing", "new");
    await window.click("Publish the new set");
    await window.see("is published");
    const sheet = join(folder, "cards.csv");
    writeFileSync(sheet, readFileSync(sheet, "utf8").replace("Stag,common", "Stag,rare"));
    await window.click("Publish");
    await window.see("1 card changed: Stag");
    await window.review("publishing", "again");
    edit("`Climb ${game.round} of", "`Round ${game.round} of");
    await window.click("Replace revision 1");
    await window.see("nothing was published");
    assert.equal((await window.call("issued_sets", {}))[0]?.set.revision, 1);
  });

  test("a folder that the bench refuses is refused in the workshop, and the bench remembers it", async () => {
    const manifest = join(folder, "set.toml");
    const legal = readFileSync(manifest, "utf8");
    writeFileSync(manifest, legal.replace('"Badger" = 2', '"Badger" = 3'));
    await window.go("Workshop");
    await window.clickAndChoose("Publish a folder", folder);
    await window.see("cannot be published yet");
    await window.review("publishing", "refused");
    await window.click("Back");
    writeFileSync(manifest, legal);
    await window.click("Design and try out");
    await window.see("No problems");
  });

  test("a simulation can be stopped", async () => {
    await window.fill("Games", "100000");
    await window.click("Simulate");
    await window.click("Stop");
    await window.see("Stopped early");
  });

  test("a new duel is simulated as a series, and tried with its leaders in play", async () => {
    await window.click("New game");
    await window.clickAndChoose("Start from Duel", scratch("duel"));
    await window.see("May Day Riot");
    await window.see("No problems");
    await window.fill("Starting life", "2");
    await window.click("Best of 3");
    await window.fill("Series", "2");
    await window.click("Simulate");
    await window.see("a whole series, best of 3");
    await window.review("bench", "duel");
    await window.click("Play every seat");
    await window.see("The May Queen");
    await playOn([window], async () => (await window.text()).includes("Who begins?"));
    await window.review("trial", "duel");
    await window.click("Back to the bench");
  });

  test("eight seats fit round the table, and a rules page stays text", async () => {
    const other = scratch("round-table");
    mkdirSync(other);
    for (const [file, text] of Object.entries(ROUND_TABLE)) writeFileSync(join(other, file), text);
    await window.clickAndChoose("Open a folder", other);
    await window.click("8");
    await window.click("Play every seat");
    await playOn([window], async () => (await window.count("[data-zone=Trick]")) >= 6);
    assert.equal(await window.count(".plate"), 8);
    await window.review("trial", "eight-seats");
    await window.click("Rules");
    await window.see(MARKUP);
    await window.find("dialog strong", "one");
    assert.equal(await window.count("dialog :is(img, a)"), 0);
  });
});
