import { expect, test, vi } from "vitest";

import { feedback } from "../app/feedback.svelte";
import { Flight } from "./flight.svelte";

const click = (detail: number) => ({ detail, preventDefault: vi.fn() });

test("a double click counts once, even if the work has ended in between", async () => {
  const work = vi.fn(async () => undefined);
  const onclick = new Flight().onclick(work);
  const second = click(2);
  await onclick(click(1));
  await onclick(second);
  expect(work).toHaveBeenCalledOnce();
  expect(second.preventDefault).toHaveBeenCalled();
});

test("controls that share a flight wait for one another", async () => {
  const [flight, other] = [new Flight(), vi.fn()];
  const running = flight.run(() => Promise.resolve());
  await flight.onclick(other)(click(0));
  expect(other).not.toHaveBeenCalled();
  await running;
  await flight.onclick(other)(click(0));
  expect(other).toHaveBeenCalledOnce();
});

test("a refusal is shown, and frees the control", async () => {
  const flight = new Flight();
  await flight.run(() => Promise.reject({ kind: "refused", message: "No." }));
  expect([flight.busy, feedback.toasts]).toEqual([false, [{ tone: "bad", text: "No." }]]);
});
