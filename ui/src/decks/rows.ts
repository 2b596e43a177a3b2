/** Changes to a deck's rows. Each gives a new list. */

import type { DeckDraft, DeckRow, DeckView } from "../api";
import { cost } from "../collection/traits";

export type Part = "main" | "side";
export type Row = Pick<DeckRow, "design" | "set" | "face" | "count">;

export function withCopies(rows: Row[], card: Omit<Row, "count">, change: number): Row[] {
  const { design, set, face } = card;
  const count = copiesIn(rows, design) + change;
  const others = rows.filter((row) => row.design !== design);
  return count > 0 ? [...others, { design, set, face, count }] : others;
}

export function copiesIn(rows: Row[], design: string): number {
  return rows.find((row) => row.design === design)?.count ?? 0;
}

export function size(rows: Row[]): number {
  return rows.reduce((sum, row) => sum + row.count, 0);
}

export function byCost(rows: Row[]): Row[] {
  return rows.toSorted(
    (a, b) => (cost(a.face) ?? 0) - (cost(b.face) ?? 0) || a.face.name.localeCompare(b.face.name),
  );
}

export function counts(rows: Row[]): DeckDraft["main"] {
  return rows.map(({ design, count }) => ({ design, count }));
}

/** `wanted`, or else the first of "`wanted` 2", "`wanted` 3" and so on that no deck has. */
export function unusedName(wanted: string, decks: DeckView[]): string {
  const taken = new Set(decks.map(({ name }) => name.toLowerCase()));
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number += 1) name = `${wanted} ${number}`;
  return name;
}
