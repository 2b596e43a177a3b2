/** Sitting down at the table, and playing whatever game is on it. */

import type { MatchView } from "../../ui/src/api/generated/index.ts";
import { Window } from "./window.ts";

export const LIT_CARD = "[data-card][data-glow=bright][aria-pressed=false]";
export const OFFERED = "[data-card][aria-disabled=false]";
export const MY_MOVE = ".orders.asked";
export const RESULT = "dialog.night";
export const SEAT = { deck: null, bot: null };
export const PLAN = {
  seats: 2,
  dealer: null,
  options: {},
  sealed: false,
  bots: 0,
  bot_style: { think_ms: 0, pace_ms: 0 },
  clock_seconds: null,
};

export async function matchOf(window: Window): Promise<MatchView> {
  const [match] = await window.call("open_tables", {});
  if (!match) throw new Error("The window is at no table.");
  return match;
}

export async function tableOf(window: Window) {
  const { play } = await matchOf(window);
  if (!play) throw new Error("The match has not begun.");
  return play.table;
}

/** Also switches sounds off. Both spare a slow computer much work. */
export async function reduceMotion(window: Window) {
  await window.go("Settings");
  for (const step of ["Reduce motion", "Sounds"]) await window.click(step);
}

/** A new player who is ready to meet another on this computer. */
export async function quietPlayer(name: string): Promise<Window> {
  const window = await Window.newPlayer(name);
  await window.useLoopback();
  await reduceMotion(window);
  return window;
}

/** Opens a game's set-up, and fills in its numbers. */
export async function setUp(window: Window, game: string, numbers: Record<string, number> = {}) {
  await window.go("Play");
  await window.click(`Set up a table of ${game}`);
  for (const [label, number] of Object.entries(numbers)) await window.fill(label, `${number}`);
}

export async function startAgainstBots(window: Window) {
  for (const step of ["Bots only", "Easy-going", "Start"]) await window.click(step);
  await window.find(MY_MOVE);
}

/** Pulls a card to the middle of `onto`, once both have come to rest. */
export async function drag(window: Window, card: WebdriverIO.Element, onto: WebdriverIO.Element) {
  await window.settle();
  await card.dragAndDrop(onto, { duration: 200 });
}

/** Presses the next control of some legal move, if there is one. It gives true once the result shows. */
function pressOn(result: string): boolean {
  const controls = [
    "[data-confirm]:enabled",
    ".menu [data-move]",
    ".tray [aria-pressed=false]",
    "[data-card][aria-pressed=false]",
    "[data-move]",
  ];
  const found = controls.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
  found?.click();
  return document.querySelector(result) !== null;
}

/** Plays legal moves in every window until `done`, or else until each shows the result. */
export async function playOn(windows: Window[], done?: () => Promise<unknown>) {
  const deadline = Date.now() + 400_000;
  while (!(await done?.())) {
    const over = await Promise.all(windows.map((window) => window.browser.execute(pressOn, RESULT)));
    if (over.every(Boolean)) return;
    if (Date.now() > deadline) throw new Error(`The match is stuck: ${await windows[0]?.text()}`);
    await windows[0]?.browser.pause(60);
  }
}

export async function concede(window: Window) {
  for (const step of ["Leave the table", "Concede"]) await window.click(step);
  await window.find("h2", "Defeat");
  await window.click("Back to the games");
}
