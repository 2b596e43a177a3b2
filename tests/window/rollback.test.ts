import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { doubleSpend } from "./scenes.ts";
import { Window } from "./window.ts";

describe("the victim of a double spend", () => {
  let ann: Window;
  let scene: ReturnType<typeof doubleSpend>;

  before(async () => {
    scene = doubleSpend();
    ann = await Window.launch(scene.victim, [scene.evidence]);
  });
  after(() => ann.close());

  test("is refused with a wrong passphrase", async () => {
    await ann.fill("Passphrase", "not this one");
    await ann.click("Unlock");
    assert.match(await (await ann.find("[role=alert]")).getText(), /passphrase/i);
    await ann.review("unlock", "refused");
  });

  test("opens the evidence at launch, and is told what left, what came back and who cheated", async () => {
    await ann.unlock();
    await ann.see("A trade was rolled back");
    await ann.find(".hand:first-child [role=img]", scene.lost);
    await ann.find(".hand:last-child [role=img]", scene.returned);
    await ann.find("[role=alert]", "Mallory");
    await ann.review("notices");
  });

  test("sees the fork drawn with what it undid", async () => {
    await ann.click("", ".hand:first-child button");
    await ann.see("This card is burnt");
    await ann.review("provenance", "fork");
    await ann.click("Trades around it");
    await ann.see("Mallory cheated");
    assert.equal(await ann.count(".canvas li.rolled-back"), 2);
    await ann.review("trade-graph");
    await ann.click("Close");
  });

  test("is told only once", async () => {
    await ann.click("Understood");
    await ann.until("the notice read", async () => (await ann.call("notices", {})).every(({ read }) => read));
    await ann.until("the notice go", async () => (await ann.count("dialog")) === 0);
  });

  test("finds the cheat's other trade among everyone's", async () => {
    await ann.go("Trade");
    await ann.click("Everyone's trades");
    await ann.see("Ben gives nothing");
    assert.equal(await ann.count("dialog li"), 2);
    await ann.review("everyones-trades");
  });

  test("sees the cheat marked among her friends, and by her own name for them in the trade", async () => {
    await ann.click("Close");
    const cheat = (await ann.call("people", {})).find(({ cheater }) => cheater);
    await ann.call("save_contact", { peer: cheat?.key ?? "", name: "Mal from the market" });
    await ann.see("because Mal from the market spent");
    await ann.go("Friends");
    await ann.find(".tile .badge", "Cheater");
    await ann.review("friends", "cheater");
  });
});
