/** Which game a deck is being built for. */

import type { Collection, DeckGame, GameInfo } from "../api";
import type { Row } from "./rows";

type Game = Pick<GameInfo, "id" | "name" | "set_name">;
type Binder = {
  sets: Pick<Collection["sets"][number], "id" | "name">[];
  stacks: { set: string; copies: unknown[] }[];
};

/** The one that the player chose, or else the one with the most cards in the deck, and then in the collection. */
export function gameOf<Known extends Game>(
  games: Known[],
  chosen: DeckGame | null,
  rows: Pick<Row, "set" | "count">[],
  { sets, stacks }: Binder,
): Known | undefined {
  const names = new Map(sets.map(({ id, name }) => [id, name]));
  const owned = stacks.map(({ set, copies }) => ({ set, count: copies.length }));
  const share = (cards: typeof rows, game: Game) =>
    cards.reduce((sum, { set, count }) => sum + (names.get(set) === game.set_name ? count : 0), 0);
  return (
    games.find(({ id }) => id === chosen?.id) ??
    games.find(({ name }) => name === chosen?.name) ??
    games.toSorted((a, b) => share(rows, b) - share(rows, a) || share(owned, b) - share(owned, a))[0]
  );
}
