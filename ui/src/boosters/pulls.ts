import type { CardView, OpenedPack } from "../api";
import { tier } from "../collection/traits";

export interface Pull {
  card: CardView;
  copies: number;
  first: boolean;
}

/** A pack's cards in the order of turning, rarest last. A starter deck's duplicates are stacked. */
export function pullsOf(pack: OpenedPack): Pull[] {
  const pulls = new Map<string, Pull>();
  for (const { card, first_copy } of pack.cards) {
    const key = pack.proof.starter === null ? card.id : card.design;
    const pull = pulls.get(key) ?? { card, copies: 0, first: first_copy };
    pulls.set(key, { ...pull, copies: pull.copies + 1 });
  }
  return [...pulls.values()].sort((a, b) => tier(a.card.face) - tier(b.card.face));
}
