/** The window's own source, for the tests that read it. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Each file under `folder` whose name matches, with its text. */
export function sourcesIn(folder: string, names: RegExp): [file: string, text: string][] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => names.test(file))
    .map((file) => [file, readFileSync(join(folder, file), "utf8")]);
}

/** What the first group of `form` matches, wherever it does. */
export function allIn(text: string, form: RegExp): string[] {
  return [...text.matchAll(form)].flatMap(([, found]) => found ?? []);
}
