/**
 * The build lowers syntax for the oldest web views, and TypeScript's `target` keeps out the language's newer functions.
 * Neither knows the page's functions or its styles, so those are looked up in MDN's tables.
 */

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";

import type { CompatData, Identifier } from "@mdn/browser-compat-data";

import { OLDEST } from "../../ui/src/app/system.ts";
import { allIn, sourcesIn } from "./sources.ts";

const { api, css, html } = createRequire(import.meta.url)("@mdn/browser-compat-data") as CompatData;

/** These stand beside their prefixed forms. */
const PREFIXED = ["line-clamp", "user-select"];

type Feature = [name: string, support: Identifier];

function isEverywhere([, { __compat }]: Feature): boolean {
  const isNoLater = (version: string, oldest: string) =>
    version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat?.support[browser as keyof typeof OLDEST] ?? []]
      .flat()
      .some(
        ({ version_added: added, prefix, flags, alternative_name }) =>
          added && isNoLater(added, oldest) && !prefix && !flags && !alternative_name,
      ),
  );
}

const partsOf = (group: Identifier = {}) =>
  Object.entries(group).flatMap(([name, part]) =>
    name === "__compat" ? [] : [[name.replace("_static", ""), part] as Feature],
  );
const within = (features: Feature[]) => features.flatMap(([, feature]) => partsOf(feature));

/** A name is only text here, so it counts as missing only if every feature of that name is. */
function missing(features: Feature[], namesakes: Feature[] = []): Set<string> {
  const present = new Set([...features, ...namesakes].filter(isEverywhere).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !present.has(name)));
}

const members = within(partsOf(api));
const ofElements = within(
  partsOf(api).filter(([name]) => /^(HTML\w*Element|Element|Document|Canvas)/.test(name)),
);
const keywords = partsOf(css.properties).flatMap(([property, feature]) =>
  partsOf(feature).map(([keyword, support]): Feature => [`${property}: ${keyword}`, support]),
);

/** `t` is what a component calls its strings. */
const IN_CODE: [RegExp, Set<string>][] = [
  [/\bnew (\w+)/g, missing(partsOf(api))],
  [/(?<!\bt)\.(\w+)\(/g, missing(ofElements, members)],
  [/\b(?:document|navigator|window)\.(\w+)/g, missing(members)],
  [/(?<![.\w] ?|function )([a-z]+[A-Z]\w+)\(/g, missing(partsOf(api.Window))],
  [/<(\w+)\s/g, missing(partsOf(html.elements))],
  [/\s([a-z]+)="/g, missing(partsOf(html.global_attributes))],
];
const IN_STYLES: [RegExp, Set<string>][] = [
  [/^\s*([a-z-]+): /gm, missing(partsOf(css.properties))],
  [/^\s*([a-z-]+: [a-z-]+)/gm, missing(keywords)],
  [/:([a-z-]+)/g, missing(partsOf(css.selectors))],
  [/@([a-z-]+)/g, missing(partsOf(css["at-rules"]))],
  [/([a-z-]+)\(/g, missing([...partsOf(css.types), ...within(partsOf(css.types))])],
];

function tooNew(file: string, text: string): string[] {
  const [code = "", styles = ""] = file.endsWith(".css") ? ["", text] : text.split("<style>");
  const among = (text: string, kinds: typeof IN_CODE) =>
    kinds.flatMap(([form, names]) => allIn(text, form).filter((name) => names.has(name)));
  return [...among(code, IN_CODE), ...among(styles, IN_STYLES)].filter(
    (use) => !PREFIXED.some((property) => use.startsWith(property)),
  );
}

test("what came after the oldest web views is noticed", () => {
  const text = `<p popover="manual" {@attach (p) => requestIdleCallback(p.showPopover(p.focus()))}></p>
    <style>p:popover-open:has(b) {
      field-sizing: content;
      justify-content: safe center;
      color: light-dark(red, color-mix(in srgb, red, blue));
    }`;
  const expected = "showPopover requestIdleCallback popover field-sizing safe popover-open light-dark";
  for (const name of expected.split(" ")) assert.match(tooNew("New.svelte", text).join(), RegExp(name));
  assert.doesNotMatch(tooNew("New.svelte", text).join(), /focus|has|color-mix/);
});

test("the window uses none of it", () => {
  const uses = sourcesIn("ui/src", /\.(svelte|ts|css)$/).flatMap(([file, text]) =>
    tooNew(file, text).map((name) => `${file}: ${name}`),
  );
  assert.deepEqual(uses, []);
});
