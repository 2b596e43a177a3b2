import { afterEach, beforeEach, expect, test, vi } from "vitest";

import type { CardView } from "../api";
import { trades } from "../strings/trades";
import { LiveOffer, LOCK_MS, type Offer } from "./live.svelte";
import type { Edit } from "./picks";

const cards = (ids: string[]) => ids.map((id) => ({ id, face: { name: id } }) as CardView);
const table = (revision: number, give: string[], want: string[]): Offer => ({
  revision,
  give: cards(give),
  want: cards(want),
});
const giving = (card: string): Edit => ({ tray: "give", card, added: true });

function sitDown(first: Offer) {
  const sent: Edit[] = [];
  const offer = new LiveOffer(async (edit) => ({ revision: first.revision + sent.push(edit) }));
  offer.see(first);
  return { offer, sent };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a card that the partner takes back is named, marked, and locks Confirm for a while", () => {
  const { offer } = sitDown(table(2, ["Fox"], ["Owl"]));
  expect(offer.steady).toBe(true);
  const news = offer.see(table(3, ["Fox", "Elk"], []));
  expect(trades.live.changed("Ben", news)).toBe("Ben took back Owl, and asked for Elk.");
  vi.advanceTimersByTime(LOCK_MS - 1);
  expect(offer.steady).toBe(false);
  vi.advanceTimersByTime(1);
  expect([offer.steady, offer.theirs]).toEqual([true, news]);
});

test("each further change starts the lock afresh, and a card has one mark", () => {
  const { offer } = sitDown(table(0, [], []));
  offer.see(table(1, [], ["Owl"]));
  vi.advanceTimersByTime(LOCK_MS - 1);
  offer.see(table(2, [], []));
  vi.advanceTimersByTime(LOCK_MS - 1);
  expect(offer.steady).toBe(false);
  expect(offer.theirs.map(({ added }) => added)).toEqual([false]);
});

test("quick picks all show at once, go out in order, and are not taken for the partner's", async () => {
  const { offer, sent } = sitDown(table(0, [], []));
  const picked = ["a", "b", "c", "d", "e"];
  const edits = picked.map((card) => offer.edit(giving(card)));
  expect(offer.picks.give).toEqual(picked);
  await Promise.all(edits);
  expect(sent).toEqual(picked.map(giving));
  expect(offer.see(table(2, ["a", "b"], []))).toEqual([]);
  expect([offer.picks.give, offer.steady]).toEqual([picked, false]);
  expect(offer.see(table(5, picked, []))).toEqual([]);
  expect(offer.steady).toBe(true);
});

test("a pick that is refused leaves the tray, and the next still goes out", async () => {
  const send = vi.fn().mockRejectedValueOnce("Too many.").mockResolvedValue({ revision: 1 });
  const offer = new LiveOffer(send);
  offer.see(table(0, [], []));
  const outcomes = await Promise.allSettled([offer.edit(giving("a")), offer.edit(giving("b"))]);
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  expect(offer.picks.give).toEqual(["b"]);
});
