import { expect, test } from "vitest";

import { Selection } from "./selection.svelte";

function listOf(ids: string[] | undefined, chosen?: string) {
  const list = { rows: ids?.map((id) => ({ id, note: "" })) };
  return {
    list,
    selection: new Selection(
      () => list.rows,
      ({ id }) => id,
      chosen,
    ),
  };
}

test("the first row that ever shows stays chosen when another arrives above it", () => {
  const { list, selection } = listOf(undefined);
  expect(selection.row).toBeUndefined();
  list.rows = [{ id: "a", note: "" }];
  expect(selection.id).toBe("a");
  list.rows = [
    { id: "b", note: "" },
    { id: "a", note: "answered" },
  ];
  expect(selection.row).toEqual({ id: "a", note: "answered" });
});

test("a row that leaves stays chosen as it was, until the player chooses another", () => {
  const { list, selection } = listOf(["a", "b"]);
  expect(selection.id).toBe("a");
  list.rows = list.rows?.slice(1);
  expect(selection.row?.id).toBe("a");
  selection.choose("b");
  expect(selection.row?.id).toBe("b");
});

test("no other row stands in for one that has yet to arrive", () => {
  const { list, selection } = listOf(["a"], "b");
  expect(selection.row).toBeUndefined();
  list.rows = [{ id: "b", note: "" }];
  expect(selection.row?.id).toBe("b");
  selection.choose("c");
  expect(selection.row).toBeUndefined();
});
