/** Makes the manual's pictures in docs/images, by playing in real windows. Name some scenes to make only theirs. */

import { readFileSync, writeFileSync } from "node:fs";

import type { PlayView, TableView } from "../../ui/src/api/generated/index.ts";
import { freehold, freeholdBeside, PASSPHRASE, scratch } from "./homes.ts";
import { concede, matchOf, MY_MOVE, reduceMotion, setUp, startAgainstBots, tableOf } from "./table.ts";
import { Window } from "./window.ts";

const FOLDER = "docs/images";
const MOST_BYTES = 150_000;
const MOST_BOOSTERS = 8;
const PICKS_ON_SHOW = 10;
/** A player fills their side of the board, and never starts a fight. */
const LIKED_MOVES = ["Keep", "Play", "Spread a rumour", "End turn", "Take the hit"];
const A_CARD = "ul[aria-label=Cards] button";
const IN_THE_PACK = "[data-card][aria-disabled=false]";

const windows: Window[] = [];
const commands: AbortController[] = [];

/** Runs in the page, whose encoder spares us a library. It gives the best JPEG that fits, in base64. */
async function toJpeg(png: string, mostBytes: number): Promise<string> {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (it) => it.charCodeAt(0))]));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: picture.width,
    height: picture.height,
  });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  for (let quality = 85; quality > 0; quality -= 5) {
    const [, jpeg = ""] = canvas.toDataURL("image/jpeg", quality / 100).split(",");
    if (jpeg.length * 0.75 <= mostBytes) return jpeg;
  }
  throw new Error("The picture is too large.");
}

async function shoot(window: Window, name: string) {
  await window.browser.action("pointer").move({ x: 2, y: 2 }).perform();
  await window.until("the messages go", async () => (await window.count(".toast, .spotlight")) === 0);
  const png = scratch(`${name}.png`);
  await window.screenshot(png);
  const jpeg = await window.browser.execute(toJpeg, readFileSync(png, "base64"), MOST_BYTES);
  writeFileSync(`${FOLDER}/${name}.jpg`, jpeg, "base64");
}

async function player(name: string): Promise<Window> {
  const window = await Window.newPlayer(name);
  windows.push(window);
  await window.resize(1280, 800);
  await window.useLoopback();
  await window.call("put_off_precautions", {});
  await reduceMotion(window);
  await window.click("Dark");
  return window;
}

/** A player with no window, who runs one command until the scene ends. */
function atTheTerminal(name: string, ...args: string[]) {
  const [home, command] = [scratch(name), new AbortController()];
  commands.push(command);
  freehold(home, "init", "--name", name);
  freeholdBeside(home, command.signal, ...args).catch(
    (error) => command.signal.aborted || console.error(error),
  );
}

async function ticketOf(window: Window): Promise<string> {
  return (await window.call("go_online", {})).ticket ?? "";
}

/** Both get packs from the first one's press, which the second trusts. */
async function collectTogether(issuer: Window, friend: Window) {
  const [set, from] = ["Hearsay", await ticketOf(issuer)];
  for (let pack = 0; pack < 2; pack += 1) await issuer.call("open_pack", { set, starter: null });
  await friend.call("open_packs_from", { from, set, starter: null, count: 2, code: null });
  for (const { person, local } of await friend.call("issuers", {}))
    if (!local) await friend.call("set_trust", { issuer: person.key, trusted: true });
}

const pairOf = ({ zones }: TableView, name: string) => zones.filter((zone) => zone.name === name);

/** Both sides have creatures, and the player may play or attack. */
function isFullBoard(table: TableView): boolean {
  const isOffered = (move: string) => table.actions.some(({ label }) => label === move);
  return (
    pairOf(table, "board").every(({ cards }) => cards.length >= 2) && ["Play", "Attack"].every(isOffered)
  );
}

/** Two of one starter make a picture of one colour. */
function isMirrorMatch({ table, faces }: PlayView): boolean {
  const [hers, its] = pairOf(table, "tales").map(({ cards }) => faces[cards.at(-1)?.face ?? -1]?.name);
  return hers === its;
}

function nextMove(window: Window) {
  return window.until("the player's move, or the end", async () => {
    const { id, play } = await matchOf(window);
    return play && (play.table.outcome ?? play.table.actions.length > 0) && { id, play };
  });
}

function move(window: Window, id: string, { step, table }: PlayView) {
  const hasSecret = pairOf(table, "secrets").some(
    ({ owner, cards }) => owner === table.me && cards.length > 0,
  );
  const likes = hasSecret ? LIKED_MOVES : ["Spread a rumour", ...LIKED_MOVES];
  const liked = likes.flatMap((like) => table.actions.filter(({ label }) => label === like));
  const [{ index, picks } = { index: 0, picks: [] }] = [...liked, ...table.actions];
  const choice = { action: index, picks: picks.map(({ cards, min }) => cards.slice(0, min)) };
  return window.call("act", { id, step, choice });
}

/** The window plays each move back in turn, and so lags behind moves that are made past it. */
async function untilCaughtUp(window: Window) {
  await window.see((await tableOf(window)).status);
  await window.find(MY_MOVE);
}

async function playToFullBoard(window: Window) {
  for (;;) {
    const { id, play } = await nextMove(window);
    if (isFullBoard(play.table)) return;
    if (play.table.outcome) {
      await window.click("Play again");
      await window.find(MY_MOVE);
    } else if (isMirrorMatch(play)) {
      await window.call("concede", { id });
      await window.find("h2", "Defeat");
    } else await move(window, id, play);
  }
}

async function firstMinutes() {
  const ann = await player("Ann");
  await ann.go("Boosters");
  await ann.click("Open a booster");
  for (let opened = 1; ; opened += 1) {
    for (const step of ["Tear it open", "Turn them all"]) await ann.click(step);
    await ann.see("added to your collection");
    if ((await ann.count("dialog .rare")) > 0 || opened === MOST_BOOSTERS) break;
    await ann.click("Open another");
  }
  await shoot(ann, "booster");

  await ann.click("Done");
  await ann.call("open_pack", { set: "Hearsay", starter: "Tall Tales" });
  await setUp(ann, "Hearsay");
  await startAgainstBots(ann);
  await playToFullBoard(ann);
  await untilCaughtUp(ann);
  await shoot(ann, "table");
  await concede(ann);
  for (const step of ["Watch again", "To the end", "Look at the table", "One step back"])
    await ann.click(step);
  await shoot(ann, "replay");
  await ann.click("Close the replay");

  for (let opened = 0; opened < MOST_BOOSTERS; opened += 1)
    await ann.call("open_pack", { set: "Hearsay", starter: null });
  await ann.go("Collection");
  await ann.select("Sort by", "Rarest first");
  await shoot(ann, "collection");
  await ann.go("Decks");
  await ann.click("", "main li button");
  await ann.see("Ready to play");
  await ann.select("Sort by", "Rarest first");
  await shoot(ann, "deck-builder");
  await ann.go("Settings");
  const backup = await ann.find("button", "Save a backup");
  await ann.browser.execute((it) => it.scrollIntoView({ block: "center" }), backup);
  await shoot(ann, "settings");
}

async function alone() {
  const ann = await player("Ann");
  await ann.go("Play");
  await ann.click("Teach me");
  await ann.see("Move 1 of 4");
  await shoot(ann, "lesson");
  await ann.click("Leave the table");
  await ann.find("button", "Constable Dunnock");
  await shoot(ann, "town");
}

async function draft() {
  const ann = await player("Ann");
  await ann.go("Play");
  await ann.click("Draft");
  await ann.see("for decks of Hearsay");
  await ann.click("Start");
  await ann.find(IN_THE_PACK);
  for (let picked = 0; ; picked += 1) {
    const { id, play } = await nextMove(ann);
    if (play.table.outcome) break;
    if (picked === PICKS_ON_SHOW) {
      await ann.find(IN_THE_PACK);
      await shoot(ann, "draft");
    }
    await move(ann, id, play);
    await ann.until("the next pack", async () => (await nextMove(ann)).play.step !== play.step);
  }
  for (const step of ["Build your deck", "Build it for me"]) await ann.click(step);
  await ann.see("Ready to play");
  await shoot(ann, "pool");
}

async function friends() {
  const [ann, ben] = [await player("Ann"), await player("Ben")];
  await collectTogether(ann, ben);
  await ben.go("Friends");
  await ben.fill("A friend's", await ticketOf(ann));
  for (const step of ["Connect", "Add to contacts", "Go online"]) await ben.click(step);
  await ann.go("Friends");
  await ann.see("Connected directly");
  for (const [window, line] of [
    [ann, "I have opened two boosters. Shall we trade?"],
    [ben, "Yes, and then a game."],
  ] as const) {
    await window.fill("Write a message", line);
    await window.click("Send");
  }
  await shoot(ben, "friends");

  await ann.click("Trade live");
  await ben.click("Sit down");
  for (const [picked, side] of ["Your cards", "Their cards"].entries()) {
    await ann.click(side);
    await ann.select("Sort by", "Rarest first");
    await ann.click("", A_CARD);
    await ann.until("the card offered", async () => (await ann.count("[title^='Take back']")) > picked);
  }
  await shoot(ann, "trade");
  for (const step of ["Leave the table", "Close the table"]) await ann.click(step);

  await ann.go("Play");
  await ann.click("Set up a table of Hearsay");
  await shoot(ann, "set-up");
  await ann.click("Close");
  await ann.click("Set up a table of Open Table");
  await ann.select("Set", "Hearsay");
  await ann.find("button", "Build");
  await ann.click("Open the table");
  await ann.click("Invite Ben");
  await ben.click("Sit down");
  await ben.select("Your deck", "Fighting Talk");
  await ben.click("Sit down", "main button");
  for (const window of [ben, ann]) {
    await window.find("button", "Draw a card");
    const { me } = await tableOf(window);
    const mine = async (name: string) =>
      pairOf(await tableOf(window), name).find(({ owner }) => owner === me)?.cards ?? [];
    for (let played = 0; played < 3; played += 1) {
      await window.doubleClick(`.cards [data-card="${(await mine("hand")).at(-1)?.id}"]`);
      await window.until("the card played", async () => (await mine("front")).length > played);
    }
    await window.click("Draw a card");
  }
  await ann.see("Ann draws a card");
  await shoot(ann, "open-table");
}

async function club() {
  const [ann, ben] = [await player("Ann"), await player("Ben")];
  await ann.go("Club");
  for (const step of ["Run a club", "Open the club"]) await ann.click(step);
  await ann.find("button", "New table");
  const ticket = await ticketOf(ann);
  await ben.go("Club");
  await ben.click("Join a club");
  await ben.fill("The club's ticket", ticket);
  await ben.click("Join");
  const listed = ["--listen", "127.0.0.1:0", "--via", ticket, "--list"];
  atTheTerminal("Cy", "match", "host", "hearsay", "--proxies", "--best-of", "3", ...listed);
  atTheTerminal("Di", "match", "host", "spades", ...listed);
  for (const game of ["Hearsay", "Spades"]) await ben.find("h3", game);
  await ann.call("say", { to: null, text: "Welcome! The tournament starts at eight." });
  if (!(await ben.count("aside[aria-label=Lobby]"))) await ben.click("Lobby");
  await ben.see("starts at eight");
  await shoot(ben, "club");

  await market(ann, ben);
  await event(ann, ben);
}

async function market(ann: Window, ben: Window) {
  await collectTogether(ann, ben);
  const owned = async (window: Window) =>
    (await window.call("collection", { owner: null })).stacks.filter(({ copies }) => copies.length > 0);
  for (const [window, other] of [
    [ann, ben],
    [ben, ann],
  ] as const) {
    const theirs = new Set((await owned(other)).map(({ design }) => design));
    const lacked = (await owned(window)).filter(({ design }) => !theirs.has(design));
    for (const { design, copies } of lacked.slice(0, 2)) {
      await window.call("mark_spare", { card: copies[0]?.id ?? "", spare: true });
      await other.call("mark_wanted", { design, count: 1 });
    }
  }
  await ann.call("market_matches", {});
  await ben.click("Market");
  await ben.find("button", "Offer 2 for 2");
  await shoot(ben, "market");
}

async function event(ann: Window, ben: Window) {
  for (const step of ["Events", "Organise an event", "Proxies", "Add a prize"]) await ann.click(step);
  await ann.fill("Name", "Friday night");
  await ann.fill("Most players", "4");
  await ann.select("Time for a move", "5 minutes");
  await ann.select("Next round", "When I say");
  await shoot(ann, "event");
  for (const step of ["Open for entries", "Ticket"]) await ann.click(step);
  const ticket = await (await ann.find("input[aria-label=Ticket]")).getValue();
  await ann.click("Close");
  for (const step of ["Events", "Friday night"]) await ben.click(step);
  await ben.select("Your deck", "Fighting Talk");
  await ben.click("Enter the event");
  for (const name of ["Eve", "Finn", "Gus"])
    atTheTerminal(name, "event", "join", ticket, "--bot", "--think", "0");

  await ben.find(MY_MOVE);
  for (;;) {
    const { id, play } = await nextMove(ben);
    if (play.table.outcome ?? pairOf(play.table, "board").every(({ cards }) => cards.length > 1)) break;
    await move(ben, id, play);
  }
  await untilCaughtUp(ben);
  await shoot(ben, "refereed-table");
  await ben.call("concede", { id: (await matchOf(ben)).id });
  await ann.find("button", "Pair round 2");
  await shoot(ann, "standings");
}

async function computers() {
  const [desk, laptop] = [await player("Ann"), await Window.launch()];
  windows.push(laptop);
  await desk.click("Link another computer");
  await desk.fill("Passphrase", PASSPHRASE);
  await desk.click("Show the code");
  const code = await (await desk.find("input[readonly]")).getValue();
  await laptop.click("I play on another computer");
  await laptop.fill("Code", code);
  await laptop.fill("Passphrase", PASSPHRASE);
  await laptop.click("Link");
  await desk.see("The other computer is linked");
  await laptop.go("Settings");
  await laptop.click("Dark");
  await laptop.find("button", "Trade on this computer");
  await shoot(laptop, "computers");
}

const SCENES = { firstMinutes, alone, draft, friends, club, computers };
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !(name in SCENES));
if (unknown)
  throw new Error(`There is no scene "${unknown}". Choose from ${Object.keys(SCENES).join(", ")}.`);

for (const [name, scene] of Object.entries(SCENES)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  try {
    await scene();
  } finally {
    for (const command of commands.splice(0)) command.abort();
    await Promise.all(windows.splice(0).map((window) => window.close()));
  }
}
