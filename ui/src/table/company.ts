import type { MatchView, PlayerView } from "../api";

/** The other people who have a seat. */
export function othersAt({ players }: MatchView): PlayerView[] {
  return players.filter(({ me, bot }) => !me && !bot);
}

/** What is lost by leaving a table before its first move. */
export function costOfLeaving(match: MatchView): "table" | "deck" | undefined {
  const { kind } = match.stage;
  if (match.play || kind === "closed" || !match.players.some(({ me }) => me)) return undefined;
  // Until the seats are full, a guest's seat simply falls free.
  if (othersAt(match).length > 0 && (match.hosting || kind !== "seating")) return "table";
  return kind === "building" ? "deck" : undefined;
}
