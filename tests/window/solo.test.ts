import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { MY_MOVE, reduceMotion } from "./table.ts";
import { A_CARD, Window } from "./window.ts";

describe("a newcomer, alone in Tattlewick", () => {
  let ann: Window;
  const hall = () => ann.call("solo_hall", { game: "hearsay" });
  const touch = (name: string) => ann.click(name, "[data-card][data-glow]");
  const confirm = () => ann.click("", "[data-confirm]");

  const lookAt = (name: string) => ann.focus(name, "[data-card]");

  async function make(...cards: string[]) {
    for (const card of cards) await touch(card);
    await confirm();
  }

  before(async () => {
    ann = await Window.newPlayer("Ann");
    await reduceMotion(ann);
    ann.byKeys = true;
  });
  after(() => ann.close());

  test("is offered the lessons by Play, and again before a first practice game", async () => {
    await ann.go("Play");
    await ann.see("New to Hearsay?");
    await ann.review("play", "lessons");
    await ann.click("Practise Hearsay");
    assert.match(await ann.dialogText(), /5 short lessons/);
    await ann.review("lessons-offer");
    await ann.click("Teach me");
    await ann.see("Move 1 of 4");
    assert.deepEqual(await ann.call("open_tables", {}), []);
  });

  test("is told what a keyword means, and why a card cannot be played", async () => {
    await lookAt("Chimney Drake");
    await ann.see("It costs 5 breath, and you have 1.");
    await ann.see("Only Flying creatures can block it.");
    await lookAt("Heated Words");
    await ann.see("Your rival has no creature to aim it at.");
  });

  test("is corrected after a wrong move, and finishes the lesson", async () => {
    await ann.click("End turn");
    await confirm();
    await ann.see("Breath does not keep");
    await ann.review("sitting");
    await make("Spark Urchin");
    await ann.see("Move 2 of 4");
    await ann.click("End turn");
    await ann.see("You drew a card");
    await make("Heated Words", "Market Gossip");
    await ann.see("Move 4 of 4");
    await make("Somebody's Cat");
    await ann.find("button", "Next: Fighting words");
    await ann.click("Back to Tattlewick");
    await ann.see("Lessons 1 of 5");
  });

  test("fails a puzzle, takes a hint, and solves it", async () => {
    await ann.click("Over their heads");
    await make("Telltale Gull");
    await ann.click("Try again");
    await ann.find("button", "Start again");
    await ann.click("Hint");
    await ann.see("can the Keeper not block");
    await touch("Embroider the Tale");
    await ann.click("Play", ".menu [data-move]");
    await make("Telltale Gull");
    await ann.see("Telltale Gull gets +3/+3");
    await ann.find("[data-card][data-glow=bright]", "Telltale Gull");
    await make("Telltale Gull");
    await ann.see("A tall tale is best told about a bird.");
    await ann.click("Back to Tattlewick");
    await ann.see("Puzzles 1 of 12");
    await ann.review("town");
  });

  test("sits down with an opponent, and leaves with nothing counted", async () => {
    await ann.click("Constable Dunnock");
    assert.match(await ann.dialogText(), /Doubts every word/);
    await ann.review("challenge");
    await ann.click("Sit down");
    await ann.find(MY_MOVE);
    await ann.click("Keep");
    await confirm();
    await ann.see("Turn 1 for Ann");
    for (const step of ["Leave the table", "Leave", "All games"]) await ann.click(step);
    await ann.see("Lessons 1 of 5 · Opponents 0 of 10 · Puzzles 1 of 12");
    assert.ok((await hall()).opponents.every(({ wins, losses }) => wins + losses === 0));
  });

  test("is told the keywords in a pack, in the collection and in the deck builder too", async () => {
    const explained = () => ann.find(".notes strong");
    await ann.go("Boosters");
    for (const step of ["Hearsay", "Nothing to Declare", "Tear it open"]) await ann.click(step);
    await ann.find("button", "Done");
    await ann.focus("", ".front[tabindex]");
    await explained();
    await ann.click("Done");

    await ann.go("Collection");
    await ann.fill("Search cards", "Flying");
    await ann.focus("", A_CARD);
    await explained();
    await ann.click("", A_CARD);
    assert.match(await ann.dialogText(), /Only Flying creatures can block it/);
    await ann.click("Close");

    await ann.go("Decks");
    await ann.click("Nothing to Declare", "li strong");
    await ann.focus("Take out Telltale Gull");
    await ann.find(".zoom .notes strong", "Flying");
  });
});
