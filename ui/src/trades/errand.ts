import type { TradeView } from "../api";

export type Errand = "offer" | "acceptance" | "refusal" | "withdrawal" | "confirmation";

/** What the player signed last in a trade, if the other party has to hear of it. */
export function errand({ status, unconfirmed, proposer }: TradeView): Errand | undefined {
  const proposed = proposer.person.me;
  switch (status) {
    case "open":
      return proposed ? "offer" : undefined;
    case "declined":
      return proposed ? undefined : "refusal";
    case "withdrawn":
      return proposed ? "withdrawal" : undefined;
    case "standing":
    case "final":
      if (proposed) return "confirmation";
      return unconfirmed ? "acceptance" : undefined;
    case "rolled-back":
      return undefined;
  }
}
