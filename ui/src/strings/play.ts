import { count, list } from "./common";

export const play = {
  title: "Play",
  games: "Games",
  players: (fewest: number, most: number) => `${fewest === most ? most : `${fewest}–${most}`} players`,
  addsTo: (set: string) => `An expansion. Its cards are played and drafted together with those of ${set}.`,
  bringDeck: "Bring a deck",
  noDeck: "No cards needed",
  publishedBy: (name: string) => `By ${name}`,
  practise: "Practise",
  practiseGame: (game: string) => `Practise ${game}`,
  host: "Set up",
  hostGame: (game: string) => `Set up a table of ${game}`,
  rulesOf: (game: string) => `Rules of ${game}`,
  inviting: "Choose a game and set up its table. Your friend is invited as soon as it opens.",
  noGameFor: (deck: string) => `No game that you have takes the deck "${deck}" as it is.`,
  opening: "Setting the table…",
  atTable: (game: string) => `You are at a table of ${game}.`,
  ended: (game: string) => `Your match of ${game} has ended.`,
  brokeUp: (game: string) => `Your table of ${game} has closed.`,
  draft: {
    atTable: (set: string) => `You are at a draft of ${set}.`,
    ended: (set: string) => `Your draft of ${set} has ended.`,
    brokeUp: (set: string) => `Your draft of ${set} has closed.`,
  },
  back: "Return",

  join: {
    open: "Join a table",
    title: "Join a table",
    hint: "The host copies it from their waiting room. You see the game before you sit down.",
    as: "Join as",
    player: "A player",
    spectator: "A spectator",
    action: "Look at the table",
  },

  setup: {
    title: (game: string) => `A table of ${game}`,
    against: "Opponents",
    friends: "Friends",
    bots: "Bots only",
    seats: "Seats",
    sealed: {
      label: "Sealed",
      hint: "Everyone builds a deck from packs drawn at the table, which are kept to play again.",
    },
    skill: "Bots",
    clock: "Time for a move",
    noClock: "No limit",
    minutes: (seconds: number) =>
      seconds % 60 > 0 ? count(seconds, "second") : count(seconds / 60, "minute"),
    dealer: "Dealer",
    dealerHint: "How the cards are shuffled and kept hidden.",
    open: "Open the table",
    start: "Start",
  },

  deck: {
    label: "Your deck",
    any: "Choose for me",
    starter: (name: string) => `${name} (lent)`,
  },

  origin: {
    unknown: "The host sent this game's rules, and they match no game that you have, whatever it is called.",
    older: (publisher: string, revision: number, newest: number) =>
      `The host has revision ${revision} of ${publisher}'s game. You have revision ${newest}, which may ban or change cards.`,
    newer: (publisher: string, revision: number) =>
      `The host has revision ${revision} of ${publisher}'s game, which is newer than yours was. You have it now too.`,
    unaccepted:
      "You have not accepted its scripts. They decide who wins, and can see your cards and show them to others. They cannot touch your collection or your files.",
  },

  room: {
    seats: "Seats",
    terms: "This table",
    empty: "Empty seat",
    addBot: "Add a bot",
    hostsBot: "Bot on the host's computer, which can see its cards",
    player: (role: "Host" | "Guest" | "Player", key: string) => `${role} · key ${key}`,
    invite: "Invite",
    inviteFriend: (name: string) => `Invite ${name}`,
    invited: (name: string) => `${name} is invited.`,
    ticket: "Send a friend this ticket",
    ticketHint: "They paste it under Play, Join a table. It lets people watch too.",
    waiting: "The match starts when every seat is taken.",
    preparing: "Checking the decks and shuffling…",
    waitingFor: (names: string[]) => `Waiting for ${list(names)}…`,
    reconnecting: "The connection is lost. The table waits while Freehold tries to reach the host again.",
    sit: "Sit down",
    leave: "Leave",
    sureLeave: (cost: "table" | "deck" | "match", others: string[]) => ({
      title: "Leave this table?",
      text: `${{ table: `It closes for ${list(others)} too.`, deck: "Its packs stay among your pools.", match: "The referee can call that a forfeit." }[cost]} To look at another screen and come back, use the bar at the top.`,
      action: cost === "match" ? "Leave the table" : "Close the table",
      danger: true,
    }),
    invitationSent: "Your invitation is sent.",
    dealer: (name: string) => `Dealer: ${name}.`,
    clock: (time: string) => `${time} for a move`,
    option: (label: string, value: string) => `${label}: ${{ true: "yes", false: "no" }[value] ?? value}`,
    accept: "Accept the rules and sit down",
    hostNewest: "Host the newest instead",
    closed: "The table has closed",
    untrusted: (names: string[]) =>
      `Another deck holds cards from ${list(names)}, whom you have not chosen to trust. An issuer can print any card, however strong.`,
    allow: "Play anyway, this once",
    scripts: {
      text: (authors: string[]) =>
        `Cards at this table run scripts by ${list(authors)} that you have not accepted. A script can see your cards and show them to others; the log says when one does. It cannot touch your collection or your files.`,
      cards: (amount: number) => `${count(amount, "card")} with a new script`,
      accept: "Accept the scripts and play",
    },
  },

  kept: {
    title: "Your matches",
    none: "Matches are kept here, to resume or to watch again. Practise a game to begin.",
    open: "Open a replay",
    against: (names: string[]) => `with ${list(names)}`,
    unfinished: "Unfinished",
    unplayed: "It ended before play began.",
    drafted: "Drafted",
    calledOff: "Called off",
    resume: "Resume",
    moved: "Resume with a new ticket",
    movedHint:
      "If the host's address has changed, ask them for their new ticket. It is beside their table, under Ticket.",
    watch: "Watch again",
    delete: "Delete the match",
    sure: (game: string, started: string) => ({
      title: "Delete this match?",
      text: `${game}, ${started}. It can be neither resumed nor watched afterwards.`,
      action: "Delete it",
      danger: true,
    }),
  },
};
