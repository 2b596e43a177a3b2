import { fold } from "../strings/fold";

const SHOWN_OF_KEY = 8;

/**
 * What to call each of `people`, by key. Those who could be taken for one another get the start of their key as well.
 * Of two entries with one key, the later counts.
 */
export function namesAmong(people: { key: string; name: string }[]): Map<string, string> {
  const names = [...new Map(people.map(({ key, name }) => [key, name]))];
  const bearers = new Map<string, number>();
  for (const [, name] of names) bearers.set(outline(name), (bearers.get(outline(name)) ?? 0) + 1);
  const isShared = (name: string) => bearers.get(outline(name)) !== 1;
  return new Map(
    names.map(([key, name]) => [key, isShared(name) ? `${name} · ${key.slice(0, SHOWN_OF_KEY)}` : name]),
  );
}

function outline(name: string): string {
  return fold(name).replace(/[^\p{L}\p{N}]/gu, "");
}
