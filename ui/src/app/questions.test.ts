import { afterEach, expect, test, vi } from "vitest";

import { callWith } from "../api";
import Confirmation from "./Confirmation.svelte";
import { closeDialogs, dialogs, openDialog } from "./dialogs.svelte";
import { confirm, confirmCall } from "./questions";
import { go } from "./route.svelte";

vi.mock("../api", () => ({ callWith: vi.fn() }));
vi.mock("./Confirmation.svelte", () => ({ default: vi.fn() }));

const QUESTION = { title: "Sure?", text: "", action: "Yes" };

function sayYes(dialog = dialogs.open.at(-1)) {
  (dialog?.props.onyes as () => void)();
  dialog?.close();
}

afterEach(() => {
  closeDialogs();
  vi.resetAllMocks();
});

test("a yes acts on the subject as it was when the question was put", async () => {
  const [offer, act] = [{ id: "first", give: ["fox"] }, vi.fn()];
  const asked = confirm(QUESTION, offer, act);
  offer.id = "second";
  offer.give.push("owl");
  sayYes();
  expect(await asked).toBe(true);
  expect(act.mock.calls).toEqual([[{ id: "first", give: ["fox"] }]]);
});

test("a call is made with the arguments that it had when the question was put", async () => {
  const args = { peer: "ann", blocked: true };
  const asked = confirmCall(QUESTION, "set_blocked", args);
  args.peer = "ben";
  sayYes();
  await asked;
  expect(vi.mocked(callWith).mock.calls).toEqual([["set_blocked", { peer: "ann", blocked: true }]]);
});

test("a yes to one question answers no other", async () => {
  const act = vi.fn();
  const asked = [confirm(QUESTION, "first", act), confirm(QUESTION, "second", act)];
  sayYes(dialogs.open[0]);
  closeDialogs();
  expect(await Promise.all(asked)).toEqual([true, false]);
  expect(act.mock.calls).toEqual([["first"]]);
});

test("going to another screen is a no, and a late yes changes nothing", async () => {
  const act = vi.fn();
  const asked = confirm(QUESTION, "first", act);
  const [dialog] = dialogs.open;
  go({ screen: "decks" });
  sayYes(dialog);
  expect(await asked).toBe(false);
  expect(act).not.toHaveBeenCalled();
});

test("a dialog's props are read once, and it closes once", () => {
  let title = "Block Ann?";
  const onclosed = vi.fn();
  const props = {
    ...QUESTION,
    onyes: vi.fn(),
    get title() {
      return title;
    },
  };
  openDialog(Confirmation, props, { onclosed });
  title = "Block Ben?";
  const [dialog] = dialogs.open;
  expect(dialog?.props.title).toBe("Block Ann?");
  dialog?.close();
  dialog?.close();
  expect(onclosed).toHaveBeenCalledOnce();
});
