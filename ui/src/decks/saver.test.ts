import { expect, test } from "vitest";

import { Saver } from "./saver";

const draft = (name: string) => ({ name, main: [], side: [], game: null });

test("changes made from a stale list are dropped, and later ones go over the kept version", async () => {
  let kept = "loaded";
  const refused: unknown[] = [];
  const saver = new Saver(
    { version: kept },
    ({ name }, replaces) =>
      replaces === kept ? Promise.resolve({ version: (kept = name) }) : Promise.reject(new Error(name)),
    (error) => {
      refused.push(error);
      return Promise.resolve({ version: kept });
    },
  );
  ["first", "second"].forEach((name) => saver.save(draft(name)));
  await saver.saved;
  expect(kept).toBe("second");

  kept = "imported";
  ["stale", "staler"].forEach((name) => saver.save(draft(name)));
  await saver.saved;
  expect([kept, refused]).toEqual(["imported", [new Error("stale")]]);

  saver.save(draft("fresh"));
  await saver.saved;
  expect(kept).toBe("fresh");
});
