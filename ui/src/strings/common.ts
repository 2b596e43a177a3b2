const plurals = new Intl.PluralRules("en");

/** "1 card", "1,200 cards". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString("en")} ${plurals.select(amount) === "one" ? one : many}`;
}

/** "Ann, Ben and Cy". */
export function list(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export const common = {
  product: "Freehold",
  back: "Back",
  cancel: "Cancel",
  close: "Close",
  copy: "Copy",
  copied: "Copied.",
  dismiss: "Dismiss",
  done: "Done",
  goAhead: "Go ahead anyway",
  loading: "Loading…",
  retry: "Try again",
  risk: "Before you go on",
  save: "Save",
  saved: (path: string) => `Saved as ${path}`,
  ticket: "Ticket",
  ticketCode: "The ticket as a QR code",
  you: "You",
  cards: (amount: number) => count(amount, "card"),
  bundle: { name: "Freehold file", extensions: ["freehold"] },
};
