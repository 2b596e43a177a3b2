/** Throwaway folders, and the `freehold` command for players who need no window. */

import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

export const PASSPHRASE = "correct horse battery";

const COMMAND = process.env.FREEHOLD_COMMAND ?? resolve("target/debug/freehold");
const root = mkdtempSync(join(tmpdir(), "freehold-window-"));
process.once("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

let paths = 0;

/** A path that nothing has used, and that is gone when the tests end. */
export function scratch(name: string): string {
  return join(root, `${(paths += 1)}-${name}`);
}

/** Runs the command on `home`, and gives its JSON answer. */
export function freehold<Answer>(home: string, ...args: string[]): Answer {
  return JSON.parse(execFileSync(COMMAND, ["--json", ...args], optionsFor(home)));
}

/** Runs the command on `home` beside the test, until it ends or `signal` stops it, and gives its last line. */
export async function freeholdBeside<Answer>(
  home: string,
  signal: AbortSignal,
  ...args: string[]
): Promise<Answer> {
  const { stdout } = await promisify(execFile)(COMMAND, ["--json", ...args], { ...optionsFor(home), signal });
  return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
}

function optionsFor(home: string) {
  const env = { ...process.env, FREEHOLD_HOME: home, FREEHOLD_PASSPHRASE: PASSPHRASE };
  return { env, encoding: "utf8", maxBuffer: 1 << 26 } as const;
}
