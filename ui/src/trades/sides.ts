import type { CardView, TradeView } from "../api";

/** A trade of mine, from where I stand. */
export function sides({ proposer, partner }: TradeView) {
  return proposer.person.me ? { mine: proposer, theirs: partner } : { mine: partner, theirs: proposer };
}

export function names(cards: CardView[]): string[] {
  return cards.map(({ face }) => face.name);
}
