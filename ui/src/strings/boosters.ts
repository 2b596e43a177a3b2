import { common, count } from "./common";

const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });

export const boosters = {
  title: "Boosters",
  sets: "Sets",
  addSet: "Add a set from a file",
  none: {
    title: "No sets yet",
    text: "Open a set's file, or connect to an issuer, and its packs appear here.",
  },
  findIssuer: "Connect to an issuer",
  about: (designs: number, issuer: string) => `${count(designs, "card")} to collect · issued by ${issuer}`,
  free: "Packs are free, and every card in them is yours to keep or trade.",
  allowance: (packs: number) => `${count(packs, "pack")} a day`,
  printRun: (packs: number) => `A print run of ${count(packs, "booster")}`,
  needsCode: "Needs a redeem code",
  open: "Open a booster",
  allCards: "See every card",
  booster: (cards: number) => `Booster · ${common.cards(cards)}`,
  starters: "Starter decks",
  startersHint: "Ready to play, with nothing to build.",
  starter: (name: string) => `Take the starter deck ${name}`,
  odds: {
    link: "See the odds",
    title: "What is in a booster",
    slot: (first: number, last: number) =>
      first === last ? `Card ${first}` : `Each of cards ${first} to ${last}`,
    chance: (share: number) => percent.format(share),
    fair: "The issuer signed these odds. When you ask for a pack, you cannot foresee it and the issuer cannot pick it. It can pick packs for itself or a friend, by trying many requests.",
  },
  fetch: {
    title: (issuer: string) => `Get a pack from ${issuer}`,
    from: "The issuer's ticket",
    fromHint: "Leave it empty if you are connected already.",
    code: "Redeem code",
    count: "How many packs",
    action: "Fetch",
    byFile: "No connection? Send the issuer a request, and open the file that comes back.",
    save: "Save a request",
    file: (set: string) => `request for ${set}`,
  },
  opening: {
    label: "Opening a pack",
    tear: "Tear it open",
    hint: "Turn each card, or all of them.",
    turn: (place: number) => `Turn card ${place}`,
    turnAll: "Turn them all",
    turned: (name: string, rarity: string, first: boolean) => `${name}, ${rarity}${first ? ", new" : ""}`,
    first: "New",
    summary: (cards: number, fresh: number) =>
      `${common.cards(cards)} added to your collection, ${fresh} of them new.`,
    deckReady: (deck: string) => `Your deck “${deck}” is ready.`,
    another: "Open another",
    next: (packs: number) => `Next pack (${packs} left)`,
    practise: "Play a practice match",
    withStarter: "Play with a starter deck",
  },
  proof: {
    link: "Was it fair?",
    title: "How this pack was drawn",
    verdict: "This pack was drawn again on your computer, and it matches.",
    how: "You signed a request with a secret random number in it. The issuer can give only one valid answer to that request, and the answer fixes every card.",
    theirs: (player: string) =>
      `${player} signed a request, and the one valid answer to it fixes every card. That does not prove luck: an issuer can try many requests for itself or a friend, and keep the best.`,
    fixed: "A starter deck is not drawn: its cards are listed in the set that the issuer signed.",
    details: "Show the proof",
    fields: { pack: "Request", set_record: "Set", draw_key: "Issuer's draw key", proof: "Proof" },
  },
};
