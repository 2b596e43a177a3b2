/** Measures the binder with 10,000 cards: how soon it shows after unlocking, and how evenly it scrolls. */

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { PASSPHRASE, scratch } from "./homes.ts";
import { Window } from "./window.ts";

const [CARDS, DESIGNS, PACK] = [10_000, 2_000, 100];
const FRAMES = 180;
/** A brisk turn of the wheel: about three rows a second. */
const PIXELS_PER_FRAME = 14;

function largeSet(): string {
  const folder = scratch("set");
  const motifs = ["forest", "flame", "mountain", "gears", "waves"];
  const rows = Array.from(
    { length: DESIGNS },
    (_, n) => `Card ${n},common,${motifs[n % motifs.length]},${n % 9},Draws ${n} cards.`,
  );
  const themes = motifs.map((motif) => `${motif} = { motif = "${motif}" }`);
  mkdirSync(folder);
  writeFileSync(join(folder, "cards.csv"), ["name,rarity,kind,cost,text", ...rows].join("\n"));
  writeFileSync(
    join(folder, "set.toml"),
    `name = "Large"
    booster.slots = [{ count = ${PACK}, weights = { common = 1 } }]
    look.theme_column = "kind"
    look.badges = [{ column = "cost", corner = "top-left" }]
    ${themes.map((theme) => `look.themes.${theme}`).join("\n")}`,
  );
  return folder;
}

async function largeHome(): Promise<string> {
  const window = await Window.newPlayer("Ann");
  await window.go("Settings");
  const folder = largeSet();
  const { seen } = await window.call("preview_publishing", { folder });
  const { set } = await window.call("publish_as_seen", { folder, seen });
  for (let cards = 0; cards < CARDS; cards += PACK)
    await window.call("open_pack", { set: set.id, starter: null });
  await window.close();
  return window.home;
}

/** Runs in the page: submits the passphrase, and times the unlocking and the first cards drawn. */
async function timeUnlocking() {
  const appears = async (selector: string) => {
    while (!document.querySelector(selector)) await new Promise((resume) => setTimeout(resume, 5));
    return performance.now();
  };
  const start = performance.now();
  document.querySelector("form")?.requestSubmit();
  const unlocked = await appears("nav");
  await appears("ul[aria-label=Cards] li");
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return { unlock_ms: unlocked - start, binder_shown_ms: performance.now() - unlocked };
}

/** Runs in the page: scrolls, and gives each frame's length and the page's own share of it: script, layout and paint. */
async function timeScrolling(count: number, pixels: number) {
  const [frames, work]: [number[], number[]] = [[], []];
  let last = await new Promise<number>(requestAnimationFrame);
  while (frames.length < count) {
    document.querySelector(".viewport")?.scrollBy(0, pixels);
    const now = await new Promise<number>(requestAnimationFrame);
    await new Promise((rendered) => setTimeout(rendered));
    frames.push(now - last);
    work.push(performance.now() - now);
    last = now;
  }
  return { frames, work };
}

/** Runs in the page: puts plain boxes where the cards were. No page can scroll faster on this computer than they do. */
function showPlainBoxes() {
  const viewport = document.querySelector(".viewport");
  const plain = viewport?.cloneNode() as HTMLElement;
  for (let row = 0; row < 40; row += 1)
    plain.appendChild(document.createElement("div")).style.cssText =
      "height: 280px; margin: 14px; background: gray";
  viewport?.replaceWith(plain);
}

function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length * share)] ?? NaN;
}

const window = await Window.launch(await largeHome());
try {
  await window.fill("Passphrase", PASSPHRASE);
  const opening = await window.browser.execute(timeUnlocking);
  await window.see("10,000 cards");
  await window.settle();
  const binder = await window.browser.execute(timeScrolling, FRAMES, PIXELS_PER_FRAME);
  const cards_on_the_page = await window.count("ul[aria-label=Cards] li");
  await window.browser.execute(showPlainBoxes);
  const floor = await window.browser.execute(timeScrolling, FRAMES, PIXELS_PER_FRAME);
  const figures = {
    ...opening,
    median_frame_ms: percentile(binder.frames, 0.5),
    floor_median_frame_ms: percentile(floor.frames, 0.5),
    p95_frame_ms: percentile(binder.frames, 0.95),
    floor_p95_frame_ms: percentile(floor.frames, 0.95),
    median_work_ms: percentile(binder.work, 0.5),
    p95_work_ms: percentile(binder.work, 0.95),
    cards_on_the_page,
  };
  const rounded = Object.fromEntries(
    Object.entries(figures).map(([name, value]) => [name, Math.round(value)]),
  );
  console.table(rounded);
  console.log(JSON.stringify(rounded));
} finally {
  await window.close();
}
