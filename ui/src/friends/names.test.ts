import { expect, test } from "vitest";

import { namesAmong } from "./names";

const person = (digit: string, name: string) => ({ key: digit.repeat(64), name });

test("names that differ only in case, accents or spacing are told apart by key", () => {
  const names = namesAmong([person("1", "Ann"), person("2", "ánn\u200b "), person("3", "Ben")]);
  expect([...names.values()]).toEqual(["Ann · 11111111", "ánn\u200b  · 22222222", "Ben"]);
});

test("one person is no namesake of themselves, and goes by their later name", () => {
  const names = namesAmong([person("1", "Ann"), person("2", "Ann"), person("2", "Ann from work")]);
  expect([...names.values()]).toEqual(["Ann", "Ann from work"]);
});
