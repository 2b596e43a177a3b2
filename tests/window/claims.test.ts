import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { shiftingIssuer } from "./issuers.ts";
import { A_CARD, Window } from "./window.ts";

const DRIFT = "came from revision 1 of Marsh, with other odds and a higher print run than the set shows";

describe("a player whose issuer changes its set", () => {
  let ann: Window;
  let scene: ReturnType<typeof shiftingIssuer>;

  before(async () => {
    scene = shiftingIssuer();
    ann = await Window.launch(scene.home);
    await ann.unlock();
  });
  after(() => ann.close());

  test("is shown an erratum", async () => {
    await ann.call("import_file", { path: scene.erratum });
    await ann.see("Ida has changed Miller's Ox in revision 2 of Marsh.");
    await ann.find(".hand [role=img]", "Miller's Ox");
    await ann.review("notices", "erratum");
    await ann.click("Understood");
  });

  test("is warned at the stall, and told whose packs an issuer can pick", async () => {
    await ann.go("Boosters");
    await ann.click("Marsh");
    await ann.see("Packs can also be drawn from revision 1, with other odds and a higher print run");
    await ann.review("boosters", "warning");
    await ann.click("See the odds");
    await ann.see("It can pick packs for itself or a friend");
    await ann.review("odds");
    await ann.click("Close");
  });

  test("is warned on opening a pack of the older revision", async () => {
    await ann.clickAndChoose("Add a set from a file", scene.latePack);
    await ann.click("Tear it open");
    await ann.click("Turn them all");
    await ann.find("button", "Was it fair?");
    await ann.see(`This pack ${DRIFT}`);
    await ann.review("opening", "warning");
    await ann.click("Done");
  });

  test("is warned in a card's detail and its history", async () => {
    await ann.go("Collection");
    await ann.click("", A_CARD);
    await ann.see(`This card ${DRIFT}`);
    await ann.review("card", "warning");
    await ann.click("History");
    await ann.see("It is with the player who opened its pack");
    await ann.review("provenance", "warning");
    await ann.click("Close");
    await ann.click("Close");
  });

  test("is told of both risks before taking such a card from the issuer", async () => {
    await ann.call("import_file", { path: scene.offer });
    await ann.go("Trade");
    await ann.see("Ida is also the issuer of a card in it");
    await ann.see(`${DRIFT}. Its pack is number 3 of 2.`);
    await ann.review("trades", "warning");
  });

  test("is told of a card that a copy of her home has burnt", async () => {
    const { consent } = await ann.call("offer_risks", { draft: scene.draft });
    await ann.call("offer", { draft: scene.draft, consent });
    await ann.call("import_file", { path: scene.twinsOffer });
    await ann.see("A card was burnt");
    await ann.see("You lost Miller's Ox #1.");
    await ann.review("notices", "burnt");
    await ann.click("Understood");
  });

  test("finds a refused file in the log", async () => {
    await assert.rejects(ann.call("import_file", { path: "package.json" }));
    assert.match(readFileSync(join(ann.home, "window.log"), "utf8"), /a bundle was refused/);
  });
});
