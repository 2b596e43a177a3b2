/** What the window can tell about a card of any game, from its set's look and its sheet's columns. */

import type { Face, SetProgress } from "../api";

export type SetName = Pick<SetProgress, "id" | "name" | "issuer">;

const MOST_KINDS = 16;

/** A set's name, with its issuer's if another of `sets` is called the same. */
export function setTitle({ id, name, issuer }: SetName, sets: SetName[]): string {
  return sets.some((other) => other.name === name && other.id !== id) ? `${name} · ${issuer.name}` : name;
}

export function tier(face: Face): number {
  return face.look.tier;
}

/** The badge that the set puts in the top left corner, where players expect the cost. */
export function costBadge(face: Face) {
  return face.look.badges.find(({ corner }) => corner === "top-left");
}

export function cost(face: Face): number | undefined {
  const value = parseInt(costBadge(face)?.value ?? "");
  return Number.isNaN(value) ? undefined : value;
}

/** The words in a card's columns. A cell may list several, as in "Flying, Swift". Tags for its art are left out. */
export function traitsOf({ values, look }: Face): [column: string, value: string][] {
  return Object.entries(values)
    .filter(([, cell]) => cell !== look.subject && cell !== look.flavour)
    .flatMap(([column, cell]) => cell.split(/[,;]/).map((value): [string, string] => [column, value.trim()]))
    .filter(([, value]) => value && Number.isNaN(Number(value)));
}

/** The columns that sort cards into a few named kinds, such as an element or a faction, with those kinds. */
export function kinds(faces: Face[]): [column: string, kinds: string[]][] {
  const columns = new Map<string, Set<string>>();
  for (const [column, value] of faces.flatMap(traitsOf))
    columns.set(column, (columns.get(column) ?? new Set<string>()).add(value));
  const few = (found: Set<string>) => found.size > 1 && found.size <= Math.min(MOST_KINDS, faces.length / 2);
  return [...columns].filter(([, found]) => few(found)).map(([column, found]) => [column, [...found]]);
}
