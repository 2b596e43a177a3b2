import { count } from "./common";

export const provenance = {
  title: (card?: string) => (card ? `History of ${card}` : "History"),
  owner: "Owned by",
  burnt: "This card is burnt: its holder spent it twice, so nobody owns it.",
  checked: (records: number) =>
    `${count(records, "signed record")} and the pack's draw were checked just now.`,
  views: { label: "View", timeline: "Timeline", graph: "Trades around it", pack: "Its pack" },
  pack: "Pack",
  opened: (name: string) => `Opened by ${name}`,
  between: (one: string, other: string) => `${one} ⇄ ${other}`,
  earlier: (steps: number) => `Show ${count(steps, "earlier step")}`,
  save: "Save as a file",
  file: (card: string) => `history of ${card}`,
  graph: {
    label: "The trades around this card",
    fork: (name: string) => `${name} cheated`,
    undone: "Undone by cheating",
    cargo: (card: string, others: number, again: boolean) =>
      `${again ? "Again: " : ""}${card}${others > 0 ? ` +${others}` : ""}`,
    from: (cards: string[]) => `Takes in: ${cards.join(", ")}`,
    omitted: (trades: number) => `${count(trades, "more distant trade")} left out.`,
    legend:
      "Time runs to the right. Thick lines follow this card; thin ones are the cards it was traded for.",
  },
  proof: "Show the signed offers that conflict",
  signedBy: "Signed by",
  offer: "Offer",
};
