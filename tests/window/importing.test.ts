import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { allowDrops, drop, picture, pictureFolder } from "./dropping.ts";
import { Window } from "./window.ts";

describe("a designer's finished cards", () => {
  const folder = pictureFolder("Harbour", 3);
  let dee: Window;

  before(async () => {
    writeFileSync(join(folder, "Quay.png"), picture(9, [1400, 1000]));
    writeFileSync(join(folder, "Torn.png"), "not a picture");
    writeFileSync(join(folder, "list.csv"), "Name,Count,Rules,Berths\nQuay,4,Ships rest here.,3\n");
    await allowDrops();
    dee = await Window.newPlayer("Dee");
    dee.byKeys = true;
  });
  after(() => dee.close());

  test("a dropped folder shows its cards whole, with its back and its warnings", async () => {
    drop(dee, folder);
    await dee.see("5 cards imported, with a deck of 4");
    assert.match(await dee.dialogText(), /not a PNG, JPEG or WebP.*Torn\.png/);
    await dee.find("li [role=img]", "Quay, common, berths 3, Ships rest here.");
    const drawn = () =>
      [...document.querySelectorAll<HTMLImageElement>("dialog li img")].filter((image) => image.naturalWidth)
        .length;
    await dee.until("four cards and a back", async () => (await dee.browser.execute(drawn)) === 5);
    assert.equal(await dee.count("li img.sideways"), 1);
    assert.equal(await dee.count(".picked .wide"), 1);
    await dee.review("imported");
  });

  test("it is published from there", async () => {
    await dee.click("Publish");
    await dee.click("Publish the new set");
    await dee.see("Harbour is published");
    await dee.click("Close");
  });

  test("its sheet is not taken for a deck list, and its cards can be shown as text", async () => {
    await dee.go("Settings");
    await dee.click("Show cards as text");
    await dee.go("Workshop");
    await dee.review("workshop", "import");
    writeFileSync(join(folder, "new.csv"), "Name,Count,Rules,Image\nPier,2,Gulls rest here.,Quay.png\n");
    drop(dee, join(folder, "new.csv"));
    await dee.find("li .framed");
    assert.match(await dee.dialogText(), /Gulls rest here/);
  });
});
