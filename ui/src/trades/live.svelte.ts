/** The offer on a live table, as this player should see it: with their own picks at once, and the partner's marked. */

import { type CardView, type TradeTable, type Tray } from "../api";
import { type Edit, edited, NO_PICKS, type Picks, TRAYS } from "./picks";

/** Long enough to stop a click that was already on its way. */
export const LOCK_MS = 2000;

export type Offer = Pick<TradeTable, "revision" | Tray>;

export interface Change {
  tray: Tray;
  card: CardView;
  added: boolean;
}

export class LiveOffer {
  /** The last thing that the partner did to each card since the player last confirmed, oldest first. */
  theirs = $state.raw<Change[]>([]);
  #seen = $state.raw<Offer>();
  /** The player's edits that the table does not show yet, each with the revision that will. */
  #mine = $state.raw<{ edit: Edit; revision?: number }[]>([]);
  #locked = $state(false);
  #unlocking: ReturnType<typeof setTimeout> | undefined;
  #sending: Promise<unknown> = Promise.resolve();

  constructor(private readonly send: (edit: Edit) => Promise<Pick<Offer, "revision">>) {}

  get picks(): Picks {
    const ids = (tray: Tray) => this.#seen?.[tray].map(({ id }) => id) ?? NO_PICKS[tray];
    return this.#mine.map(({ edit }) => edit).reduce(edited, { give: ids("give"), want: ids("want") });
  }

  /** Whether the offer on show is the one on the table, and has been for long enough to be read. */
  get steady(): boolean {
    return !this.#locked && this.#mine.length === 0;
  }

  /** Takes in the table as it is, and gives what the partner has changed. */
  see(offer: Offer): Change[] {
    const isMine = ({ tray, card, added }: Change) =>
      this.#mine.some(({ edit }) => edit.tray === tray && edit.card === card.id && edit.added === added);
    const news = this.#seen ? between(this.#seen, offer).filter((change) => !isMine(change)) : [];
    this.#seen = offer;
    this.#dropShown();
    if (news.length > 0) {
      this.theirs = [...this.#theirsBut(news.map(({ card }) => card.id)), ...news];
      this.#lock();
    }
    return news;
  }

  /** Edits go out one by one, in the order of the clicks. */
  async edit(edit: Edit) {
    const entry: { edit: Edit; revision?: number } = { edit };
    this.#mine = [...this.#mine, entry];
    this.theirs = this.#theirsBut([edit.card]);
    const sent = this.#sending.then(() => this.send(edit));
    this.#sending = sent.catch(() => undefined);
    let revision = 0;
    try {
      ({ revision } = await sent);
    } finally {
      entry.revision = revision;
      this.#dropShown();
    }
  }

  clearMarks() {
    this.theirs = [];
  }

  #theirsBut(cards: string[]): Change[] {
    return this.theirs.filter(({ card }) => !cards.includes(card.id));
  }

  #dropShown() {
    this.#mine = this.#mine.filter(({ revision = Infinity }) => revision > (this.#seen?.revision ?? 0));
  }

  #lock() {
    this.#locked = true;
    clearTimeout(this.#unlocking);
    this.#unlocking = setTimeout(() => (this.#locked = false), LOCK_MS);
  }
}

function between(before: Offer, after: Offer): Change[] {
  const only = (cards: CardView[], others: CardView[]) =>
    cards.filter((card) => !others.some(({ id }) => id === card.id));
  return TRAYS.flatMap((tray) => [
    ...only(after[tray], before[tray]).map((card) => ({ tray, card, added: true })),
    ...only(before[tray], after[tray]).map((card) => ({ tray, card, added: false })),
  ]);
}
