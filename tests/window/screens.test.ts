/** `Window.review` waits for the screen that it is given, so a screen that is named there has been checked. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { allIn, sourcesIn } from "./sources.ts";

const components = sourcesIn("ui/src", /\.svelte$/);
const screens = components.flatMap(([, text]) => allIn(text, /\s(?:data-)?screen="([^"]*)"/g));

test("every screen and dialog has a name of its own", () => {
  const nameless = /<(?:Page|Dialog)\s(?!\s*screen=")|<dialog\s(?![^>]*data-screen=)/;
  assert.deepEqual(
    components.flatMap(([file, text]) => (nameless.test(text) ? file : [])),
    [],
  );
  assert.deepEqual(
    screens.filter((name, place) => screens.indexOf(name) !== place),
    [],
  );
});

test("every one of them is reviewed, for accessibility and by keyboard", () => {
  const tests = sourcesIn("tests/window", /\.test\.ts$/);
  const reviewed = tests.flatMap(([, text]) => allIn(text, /^\s*(?:.* )?await \w+\.review\w*\("([^"]*)"/gm));
  assert.deepEqual(new Set(reviewed), new Set(screens));
});
