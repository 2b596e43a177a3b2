import { SHORTCUT_KEY } from "../app/system";
import { count, list } from "./common";

export const table = {
  cards: "Cards on the table. The arrow keys move among them.",
  myZone: (label: string) => `your ${label.toLowerCase()}`,
  theirZone: (name: string, label: string) => `${name}'s ${label.toLowerCase()}`,
  among: (cards: number) => `one of ${cards}`,
  secret: "face down to the others",
  exposed: "seen by everyone",
  lastSecret: (card: string) => `Your last face-down card is ${card}.`,
  turned: "turned",
  aimedAt: (name: string) => `aimed at ${name}`,
  attachedTo: (name: string) => `attached to ${name}`,
  pointedAt: (name: string) => `${name} points at it`,
  played: (name: string, card: string) => `${name} plays ${card}.`,
  seat: (number: number, name: string) => `Seat ${number}: ${name}`,
  team: (number: number) => `Team ${number}`,
  partner: "Partner",
  bot: "Bot",
  away: "Connection lost",
  toMove: "To move",
  turn: "Turn",
  lower: (stat: string) => `Lower ${stat}`,
  raise: (stat: string) => `Raise ${stat}`,
  stepHint: (step: number) => `With Shift, by ${step}`,
  clock: (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`,
  tooLong: "That is too long for the table. Shorten it.",
  again: "Once more to confirm",
  drama: { doubt: "Doubt!", lie: "A lie!", truth: "True!" },
  dealing: "Shuffling and dealing…",
  showMoves: "Show the moves",
  hideMoves: "Hide the moves, to see the table",

  orders: {
    yourMove: "Your move",
    waiting: (names: string[]) => `Waiting for ${list(names)}…`,
    checking: "One moment…",
    pickLit: "Choose a card that is lit.",
    which: "What should this card do?",
    pick: (least: number, most: number) => {
      if (least === most) return most === 1 ? "Choose a card." : `Choose ${most} cards.`;
      return least === 0 ? `Choose up to ${count(most, "card")}.` : `Choose ${least} to ${most} cards.`;
    },
    picked: (cards: number, most: number) => `${cards} of ${most} chosen`,
    confirm: (label: string) => `Confirm: ${label}`,
    next: "Next",
    none: "Choose none",
  },

  undo: {
    label: "Undo",
    hint: `Ask to take back your last move (${SHORTCUT_KEY}+Z)`,
    asks: (name: string, moves: number) =>
      `${name} asks to take back the last ${moves === 1 ? "move" : `${moves} moves`}.`,
    asking: (moves: number) => `You ask to take back the last ${moves === 1 ? "move" : `${moves} moves`}.`,
    waiting: (names: string[]) => `Waiting for ${list(names)} to agree…`,
    agree: "Allow it",
    refuse: "Refuse",
  },

  journal: {
    label: "What happened",
    empty: "Moves are noted here.",
    message: "Say something",
    send: "Send",
  },

  verified: {
    label: "Verified",
    short: (shuffles: number, proofs: number) => `${count(shuffles, "shuffle")}, ${count(proofs, "proof")}`,
    title: "Nobody has to be trusted",
    text: "Every player's computer checks each shuffle, each card that is shown and each claim about a hand. A move that fails a check ends the match and names the cheat.",
    sofar: (shuffles: number, proofs: number) =>
      `So far ${count(shuffles, "shuffle")} and ${count(proofs, "proof")} have passed.`,
    dealer: (name: string) => `The dealer is ${name}.`,
    weak: "Dealt on trust",
    failed: "A check failed",
  },

  help: {
    title: (game: string) => `How to play ${game}`,
    open: "Rules",
    none: "This game has no page of rules.",
    confirm: {
      label: "Confirm my moves",
      hint: "A second click makes the move. Dragging a card never asks.",
    },
    controls:
      "Click a card that is lit, or drag it. One with a dashed edge can only be laid face down. Click a pile to look through it. By keyboard, arrows move among the cards, Enter chooses and confirms, and Escape takes back.",
  },

  leave: {
    label: "Leave the table",
    title: "Leave the table?",
    text: "The match is kept, and you can return to it from the Play screen. If you concede, it ends now as a loss.",
    stepAway: "Step away",
    concede: "Concede",
  },
  company: {
    watching: "You are watching",
    spectators: (amount: number) => `${amount} watching`,
    ticket: {
      title: "This table's ticket",
      text: "It lets people watch, and lets a player who has lost you find the table again.",
    },
    newTicket: "New ticket",
    late: (names: string[]) => `${list(names)} ran out of time.`,
    overdue: "Your time has run out. Move now, or the others may abandon the match.",
    gone: (names: string[]) => `Waiting for ${list(names)} to come back. The match is saved.`,
    reconnecting: "The connection is lost. Trying to reach the host again; the match is saved.",
    pictures: (amount: number) => `${count(amount, "picture")} to come`,
    abandon: "Abandon",
    abandonIn: (seconds: number) => `Abandon in ${seconds} s`,
    sure: {
      title: "Abandon the match?",
      text: "Silence cannot be proved, so the match ends with no winner.",
      action: "Abandon it",
      danger: true,
    },
  },

  result: {
    victory: "Victory",
    defeat: "Defeat",
    draw: "A draw",
    over: "Match over",
    cheated: "Cheat caught",
    abandoned: "Abandoned",
    broken: "The game broke",
    won: (names: string[]) => `${list(names)} ${names.length === 1 ? "wins" : "win"}.`,
    conceded: (name: string) => `${name} conceded.`,
    forfeit: "Forfeited",
    forfeited: (name: string) => `${name} ran out of time or left, and forfeits on the referee's word.`,
    allForfeited: "Nobody wins: on the referee's word, every side ran out of time or left.",
    cheat: (name: string, reason: string) => `${name} cheated: ${reason}.`,
    evidence: "Their own signed messages prove it. Save the replay, and anyone can check it.",
    silent: (names: string[]) =>
      names.length > 0
        ? `Nobody wins: the table was left waiting for ${list(names)}.`
        : "Nobody wins: a player gave up waiting.",
    winner: "Winner",
    show: "Show the result",
    look: "Look at the table",
    again: "Play again",
    done: "Back to the games",
    toPool: "Back to the pool",
    toClub: "Back to the club",
    toEvent: "Back to the event",
  },

  replay: {
    file: { name: "Freehold replay", extensions: ["freehold-replay"] },
    save: "Save the replay",
    checked: "Every signature and proof in this replay has been checked.",
    ownHand: "It shows your own hand, as you saw it.",
    compare: "Compare with another replay…",
    comparison: {
      agree: {
        title: "The replays agree",
        text: (mine: number, theirs: number) =>
          mine === theirs
            ? `Both hold the same ${count(mine, "step")}. The two of you were told the same things.`
            : `They hold the same steps as far as both go: yours has ${mine}, and the other ${theirs}. Up to there, the two of you were told the same things.`,
      },
      twoFaced: {
        title: "The replays differ",
        text: (name: string, step: number) =>
          `${name} signed two different messages for step ${step}, and so told the players different things.`,
        evidence: "Keep both replays. Their signatures prove it to anyone who compares them.",
      },
    },
    position: "Position",
    at: (position: number, last: number) => `Position ${position} of ${last}`,
    first: "To the start",
    previous: "One step back",
    next: "One step on",
    last: "To the end",
    run: "Play it through",
    pause: "Pause",
    close: "Close the replay",
  },
};
