import { expect, test } from "vitest";

import { withNewPictures } from "./pictures";

test("only a face whose picture has arrived is drawn afresh", () => {
  const shown = [{ image: null }, { image: "a" }, { image: null }];
  expect(withNewPictures(shown, structuredClone(shown))).toBe(shown);

  const merged = withNewPictures(shown, [{ image: "b" }, { image: "a" }, { image: null }]);
  expect(merged.map((face, index) => face === shown[index])).toEqual([false, true, true]);
  expect(merged[0]).toEqual({ image: "b" });
});
