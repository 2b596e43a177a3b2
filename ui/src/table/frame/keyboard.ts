/** Leads the keyboard through a move, so that Enter alone can take it from one step to the next. */

import type { Draft } from "../board/draft.svelte";

const LIT_CARD = "[data-glow=bright][aria-pressed=false]";
const NEXT_STEPS = [
  `.tray ${LIT_CARD}`,
  `${LIT_CARD}[tabindex="0"]`,
  LIT_CARD,
  "[data-confirm]:enabled",
  "[data-move]",
];

/** Run it as an effect: it reads each part of the draft that can move the focus. */
export function leadFocus(table: HTMLElement, draft: Draft, byKeyboard: boolean) {
  const { fork, pick, verb, satisfied, actions } = draft;
  const holder = document.activeElement;
  const focus = (...selectors: string[]) =>
    selectors
      .map((selector) => table.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();

  const isBusy = fork !== undefined || holder?.closest("input, select, dialog, [role=log]");
  if (!byKeyboard || isBusy || actions.length === 0) return;
  if (holder?.matches(satisfied ? "[aria-pressed], [data-confirm]" : LIT_CARD)) return;
  if (satisfied && (verb || !pick)) return focus("[data-confirm]");
  focus(...NEXT_STEPS);
}
