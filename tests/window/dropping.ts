/** Handing files to an open window, and a designer's folder of pictures to hand over. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";

import { scratch } from "./homes.ts";
import { png } from "./png.ts";
import { APP, Window } from "./window.ts";

/** Starts a session bus of the test's own, which can start no service. Windows opened after this take drops. */
export async function allowDrops() {
  const config = scratch("bus.conf");
  writeFileSync(
    config,
    `<busconfig><listen>unix:path=${scratch("bus")}</listen><policy context="default">
      <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
    </policy></busconfig>`,
  );
  const bus = spawn("dbus-daemon", ["--config-file", config, "--print-address"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.once("exit", () => bus.kill());
  [Window.bus] = await once(createInterface(bus.stdout), "line");
  bus.stdout.destroy();
  bus.unref();
}

/** WebDriver cannot drag from the desktop. A second launch gives the shell a path just as a drop does. */
export function drop(window: Window, path: string) {
  launchAgain(window, dirname(path), basename(path));
}

/** It also gives the window the display's focus, which from then on only another second launch can move. */
export function launchAgain(window: Window, cwd = ".", ...files: string[]) {
  const env = { ...process.env, FREEHOLD_HOME: window.home, DBUS_SESSION_BUS_ADDRESS: Window.bus };
  execFileSync(APP, files, { env, cwd, stdio: "ignore", timeout: 120_000 });
}

/** A folder called `name`, with `Card 1.png` and onwards, each different, and `back.png`. */
export function pictureFolder(name: string, cards: number): string {
  const folder = join(scratch("pictures"), name);
  mkdirSync(folder, { recursive: true });
  for (let card = 1; card <= cards; card += 1) writeFileSync(join(folder, `Card ${card}.png`), picture(card));
  writeFileSync(join(folder, "back.png"), picture(0));
  return folder;
}

/** A PNG of one colour with a black border. Unless told otherwise, it is large enough to need shrinking. */
export function picture(seed: number, [width, height] = [825, 1125]): Buffer {
  const border = Math.ceil(width / 20);
  const edge = Buffer.alloc(1 + 3 * width);
  const colour = Buffer.from([67, 101, 149].map((step) => 60 + ((seed * step) % 191)));
  const inner = Buffer.from(edge).fill(colour, 1 + 3 * border, 1 + 3 * (width - border));
  const rows = Array.from({ length: height }, (_, y) => (y < border || y >= height - border ? edge : inner));
  return png(width, height, Buffer.concat(rows));
}
