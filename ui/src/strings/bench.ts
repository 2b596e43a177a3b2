import { count } from "./common";

export const bench = {
  title: "Designer's bench",
  start: {
    title: "A game is a folder",
    text: "Start from a small working game in an empty folder, or open one that you have. Edit it in any editor: the bench checks it each time you save.",
  },
  create: "New game",
  open: "Open a folder",
  publish: "Publish",
  reloaded: "The game was reloaded.",

  check: {
    title: "Check",
    fine: "No problems. The folder is checked again whenever you save.",
    place: (file: string, line: number | null) => (line === null ? file : `${file}, line ${line}`),
  },
  scenarios: {
    title: "Scenarios",
    run: "Run the scenarios",
    hint: "The stacked decks and moves in tests/*.toml.",
    passed: (passed: number, all: number) => `${passed} of ${count(all, "scenario")} passed.`,
  },
  trial: {
    title: "Try it out",
    start: "Play every seat",
    starter: (seat: number) => `Deck of seat ${seat}`,
    viewer: "Seen by",
    botMove: "Bot's move",
    restart: "Deal again",
    leave: "Back to the bench",
  },
  simulation: {
    title: "Simulate",
    hint: "Bots play one another with the seats and options of your trial.",
    games: "Games",
    bots: "Bots",
    kinds: { random: "Random", hinted: "Following hints", "look-ahead": "Looking ahead" },
    run: "Simulate",
    stop: "Stop",
    stopped: "Stopped early.",
    draws: (games: number) => `Games drawn: ${games.toLocaleString("en")}.`,
    length: (games: number, mean: number, least: number, most: number) =>
      `${count(games, "game")} of ${mean.toFixed(1)} moves on average, from ${least} to ${most}.`,
    by: { by_seat: "Wins by seat", by_deck: "Wins by deck", by_card: "Wins when the card was played" },
    rate: (wins: number, games: number) => `${((100 * wins) / games).toFixed(1)}%`,
    of: (games: number, draws: number) =>
      `of ${games.toLocaleString("en")}${draws > 0 ? `, ${draws.toLocaleString("en")} drawn` : ""}`,
  },
};
