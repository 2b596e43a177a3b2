import type { EventBasis, EventDecks, EventStage, EventSystem } from "../api";
import { count, list } from "./common";

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** "1st", "22nd". */
const nth = (place: number) => `${place}${ENDINGS[ordinals.select(place)] ?? "th"}`;

export const events = {
  title: "Event",
  mine: "Your events",
  atClub: "At the club",
  past: "Past events",
  none: {
    title: "No events yet",
    text: "Organise a tournament, or enter one with the ticket that its organiser gave you.",
  },
  systems: { swiss: "Swiss", "round-robin": "Round robin", knockout: "Knockout" } satisfies Record<
    EventSystem,
    string
  >,
  decks: {
    constructed: "Own cards",
    proxies: "Proxies",
    sealed: "Sealed",
    drafted: "Draft",
  } satisfies Record<EventDecks, string>,
  stages: {
    entering: "Open for entries",
    drafting: "Drafting",
    building: "Building decks",
    playing: "Playing",
    finished: "Finished",
    cancelled: "Cancelled",
  } satisfies Record<EventStage, string>,
  parts: { organising: "Yours", entered: "Entered" },
  by: (name: string) => `by ${name}`,
  entered: (entered: number, places: number) => `${entered} of ${places} places taken`,
  round: (round: number) => `Round ${round}`,
  rounds: (rounds: number) => count(rounds, "round"),
  places: (first: number, last: number) => (first === last ? nth(first) : `${nth(first)}–${nth(last)}`),
  prizes: "Prizes",
  terms: "About this event",
  back: "Back to the club",

  ticket: {
    open: "Enter by ticket",
    title: "The event's ticket",
    hint: "Its organiser has it. You see the event before you enter.",
    action: "Look at the event",
    note: "Whoever has this can enter or watch, under Club, Events.",
  },

  setup: {
    open: "Organise an event",
    name: "Name",
    example: "Friday night",
    game: "Game",
    decks: "Decks",
    packs: "Packs for each player",
    building: "Time to build a deck",
    players: "Most players",
    system: "Pairing",
    systems: {
      swiss: "Everyone plays every round, against players on like points.",
      "round-robin": "Everyone plays everyone once.",
      knockout: "Whoever loses is out.",
    } satisfies Record<EventSystem, string>,
    rounds: "Rounds",
    enough: "As needed",
    pause: "Next round",
    after: (time: string) => `After ${time}`,
    atOnce: "At once",
    byHand: "When I say",
    whenFull: "Start as soon as it is full",
    prize: {
      add: "Add a prize",
      remove: "Remove this prize",
      named: (prize: number) => `Prize ${prize}`,
      first: "From place",
      last: "To place",
    },
    role: "You referee every table and do not play, so stay online until the event ends.",
    action: "Open for entries",
  },

  entry: {
    action: "Enter the event",
    accept: "Accept the rules and enter",
    leave: "Drop out",
    sureLeave: (started: boolean) => ({
      title: "Drop out of this event?",
      text: started
        ? "You forfeit any match that you are playing, and cannot come back in."
        : "Your place falls free.",
      action: "Drop out",
      danger: true,
    }),
  },

  now: {
    label: "What is happening",
    open: "Open for entries",
    full: "Every place is taken",
    applying: "Waiting for the organiser to take your entry…",
    refused: (reason: string) => `Your entry was refused: ${reason}`,
    entered: "You are in",
    starts: (whenFull: boolean): string =>
      whenFull ? "It starts when it is full." : "It starts when the organiser says so.",
    taken: "You will be taken to your table.",
    leaving: "Telling the organiser that you drop out…",
    left: "You are out of this event.",
    drafting: "The draft is on",
    building: "Decks are being built",
    ready: (ready: number, players: number) => `${ready} of ${players} are ready.`,
    round: (round: number, rounds: number) => `Round ${round} of ${Math.max(round, rounds)}`,
    roundOver: (round: number) => `Round ${round} is over`,
    against: (name: string, table: number) => `You play ${name} at table ${table}.`,
    bye: "You have a bye, which counts as a win.",
    playing: (tables: number) => `${count(tables, "table")} still playing.`,
    disputed: (tables: number) => `${count(tables, "table")} waiting for a ruling.`,
    byHand: "The organiser says when it goes on.",
    next: "It goes on in",
    cancelled: "The event was cancelled",
    noPrizes: "No prizes are given.",
    won: (name: string) => `${name} wins`,
    iWon: "You win!",
    finished: "The event is over",
    placed: (place: number, players: number) => `You finished ${nth(place)} of ${players}.`,
    prize: (labels: string[]) => `Your prize: ${list(labels)}.`,
    coming: "It comes by itself while you and the organiser are online.",
    away: "The organiser cannot be reached. Freehold keeps trying, and the event is saved.",
    offline: "You are offline, so the event stands still.",
    toTable: "Go to my table",
  },

  summons: {
    table: (event: string, fixture: string) => `${event}: your table is waiting. ${fixture}.`,
    deck: (event: string) => `${event}: decks are being built.`,
    build: "Go to my deck",
    sure: {
      title: "Your table in the event is ready",
      text: "Its clock is running, and you forfeit if it runs out. Whatever table you are at now stays open.",
      action: "Go to my table",
    },
  },

  deck: {
    title: (event: string) => `Your deck for ${event}`,
    left: "Time left",
    hint: "If time runs out on an unfinished deck, you play the suggested one.",
    ready: "My deck is ready",
    edit: "Change my deck",
    aside: "See the event",
  },

  standings: {
    title: "Standings",
    entrants: "Players",
    nobody: "Nobody has entered yet.",
    place: "Place",
    player: "Player",
    points: "Points",
    record: { short: "W–L–D", long: "Matches won, lost and drawn" },
    breaks: {
      opponents_match_share: { short: "OMW", long: "Opponents' match wins" },
      game_share: { short: "GW", long: "Own game wins" },
      opponents_game_share: { short: "OGW", long: "Opponents' game wins" },
    },
    explained:
      "A win is 3 points and a draw 1. Ties go to opponents' match wins (OMW), then own game wins (GW), then opponents' game wins (OGW). No share counts as less than 33%.",
    dropped: "Out",
    ready: "Ready",
    away: "Away",
    file: (event: string) => `standings of ${event}`,
  },

  pairings: {
    title: "Pairings",
    bracket: "Bracket",
    view: "Show",
    round: "Round",
    pods: "Draft pods",
    table: (table: number) => `Table ${table}`,
    versus: "v",
    bye: "Bye",
    open: "To be decided",
    final: "Final",
    semifinals: "Semi-finals",
    winner: "Winner",
    watch: (table: number) => `Watch table ${table}`,
    bases: {
      bye: "",
      played: "",
      forfeit: "By forfeit",
      reported: "As both reported",
      ruled: "By the organiser's ruling",
    } satisfies Record<EventBasis, string>,
    needsRuling: "Needs a ruling",
    ruling: (score: string, note: string) => (note ? `Ruled: ${score} “${note}”` : `Ruled: ${score}`),
  },

  score: {
    winner: "Who won",
    wins: (name: string) => `${name} won`,
    draw: "A draw",
    nobody: "Both lose",
    games: "Games",
    told: (name: string, won: number, lost: number) => `${name} won ${won}–${lost}.`,
    drawn: (games: number) => (games > 0 ? `A draw, ${games}–${games}.` : "A draw."),
    bothLose: "Both lose.",
  },

  report: {
    open: "Report the result",
    change: "Change my report",
    hint: "It stands once you both report the same. If you differ, the organiser rules.",
    action: "Report it",
    theirs: (name: string, score: string) => `${name} reports: ${score}`,
    mine: (score: string) => `You reported: ${score}`,
    agree: "That is right",
  },

  organiser: {
    start: "Start the event",
    advance: (round: number) => `Pair round ${round}`,
    cutShort: "Start without waiting",
    conclude: "Finish and give the prizes",
    finish: "Finish early",
    sureFinish: {
      title: "Finish the event now?",
      text: "No more rounds are played. The standings are final, and the prizes go out.",
      action: "Finish it",
    },
    cancel: "Cancel the event",
    sureCancel: {
      title: "Cancel this event?",
      text: "Every table closes, and no prizes are given.",
      action: "Cancel the event",
      danger: true,
    },
    drop: (name: string) => `Drop ${name}`,
    sureDrop: (name: string) => ({
      title: `Drop ${name}?`,
      text: "They forfeit any match that they are playing, and are not paired again.",
      action: "Drop them",
      danger: true,
    }),
    extend: (table: number) => `+2 min for table ${table}`,
    rule: (table: number) => `Rule on table ${table}`,
    ruleShort: "Rule",
    note: "Why",
    noteHint: "Everyone sees the ruling and this note. Rounds that are already paired stay as they are.",
    ruleAction: "Make the ruling",
    give: "Give packs to the players",
  },

  file: { name: "Freehold event", extensions: ["freehold-event"] },
  save: "Save the event's file, which anyone can check",
  forget: "Remove from my events",
  sureForget: (event: string) => ({
    title: "Remove this event?",
    text: `${event} leaves your list. Your cards stay. Results that were reported or ruled leave your record with it.`,
    action: "Remove it",
    danger: true,
  }),
};
