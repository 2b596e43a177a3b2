import type { Tray } from "../api";

/** The ids of the cards on each side of an offer. */
export type Picks = Record<Tray, string[]>;

/** One card put into an offer or taken out of it. */
export interface Edit {
  tray: Tray;
  card: string;
  added: boolean;
}

export const TRAYS = ["give", "want"] as const;

export const NO_PICKS: Picks = { give: [], want: [] };

export function edited(picks: Picks, { tray, card, added }: Edit): Picks {
  if (picks[tray].includes(card) === added) return picks;
  return { ...picks, [tray]: added ? [...picks[tray], card] : picks[tray].filter((other) => other !== card) };
}

export function isEmpty({ give, want }: Picks): boolean {
  return give.length + want.length === 0;
}
