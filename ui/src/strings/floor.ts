import { SHORTCUT_KEY } from "../app/system";
import { count } from "./common";

/** The table of a game in which anyone may act at any time. */
export const floor = {
  cards: "Cards on the table. The arrow keys move among them, and Enter opens a card's menu.",
  controls:
    "Drag a card to move it, and right-click a card, a pile or the cloth for its menu. A key acts on the card that you point at. Press ? for all the keys.",
  yourTurn: "Your turn",
  menu: "Moves",
  allMoves: "All moves",
  topCard: "Top card",
  browse: "Look through",
  selected: (cards: number) => `${count(cards, "card")} selected`,
  queued: (moves: number) => `${count(moves, "move")} on the way`,
  lapsed: "The table changed first, so a move of yours was not made.",
  aimFirst: (label: string) => `“${label}” needs a card that it can take. Point at one, or select some.`,
  withShift: (label: string) => `Shift: ${label}`,
  reorder: "Put here",

  browser: {
    filter: "Find by name or text",
    known: (known: number, all: number) =>
      known === all ? count(all, "card") : `${known} of ${count(all, "card")} seen`,
    top: "Top",
    position: (position: number) => `number ${position} from the top`,
    none: "No card matches.",
    hint: "Drag a card out, or to another place in the pile.",
  },

  keys: {
    open: "Keys",
    title: "Keys and gestures",
    atOnce: "At any time",
    onCards: "On the card that you point at, or the selection",
    pointer: "With the pointer",
    keyboard: "Without a pointer",
    gestures: [
      ["Drag", "Move cards to a zone, or on to a card"],
      ["Shift+drag", "The other way to put them there"],
      ["Double click", "The move that is bold in the menu"],
      ["Right click", "The menu of a card, a pile or the table"],
      ["Drag on the cloth", "Select several cards"],
      [`${SHORTCUT_KEY}+click`, "Add a card to the selection"],
    ],
    navigation: [
      ["Arrows", "Go from card to card"],
      ["Enter", "Open the card's menu"],
      ["Shift+Enter", "Add the card to the selection"],
      [`${SHORTCUT_KEY}+A`, "Select all the cards beside it"],
      ["Escape", "Take back, or close"],
      [`${SHORTCUT_KEY}+Z`, "Ask to undo"],
    ],
  },
};
