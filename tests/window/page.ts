/** What the tests run inside the page. Each function is sent there alone, so none may use another. */

import type axe from "axe-core";

declare global {
  interface Window {
    __TAURI_INTERNALS__: { invoke(command: string, args: unknown): Promise<unknown> };
    axe: typeof axe;
    doorman: { arrived: boolean; shift: AbortController };
  }
}

export function look(selector: string, name: string): HTMLElement | null {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const nameOf = (element: HTMLElement) =>
    (element.ariaLabel ?? element.textContent).replace(/\s+/g, " ").trim();
  const usable = [...document.querySelectorAll<HTMLElement>(selector)].filter(
    (element) =>
      root.contains(element) &&
      !element.matches(":disabled, [aria-busy=true]") &&
      element.getClientRects().length,
  );
  return (
    usable.find((element) => nameOf(element) === name) ??
    usable.find((element) => nameOf(element).startsWith(name)) ??
    null
  );
}

/** Swallows every press that misses `control`, until a click arrives there. It tells what kind of control that is. */
export function admitOnly(control: HTMLElement): "chosen" | "box" | "button" {
  control.scrollIntoView({ block: "nearest" });
  const doorman = (window.doorman = { arrived: false as boolean, shift: new AbortController() });
  const check = (event: Event) => {
    if (!event.composedPath().includes(control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") {
      doorman.arrived = true;
      doorman.shift.abort();
    }
  };
  for (const type of ["pointerdown", "mousedown", "keydown", "click"])
    addEventListener(type, check, { capture: true, signal: doorman.shift.signal });
  if (control.matches("[type=radio]:checked")) return "chosen";
  return control.matches("[type=radio], [type=checkbox]") ? "box" : "button";
}

/** Ends `admitOnly`, and tells whether the click arrived. */
export function stopAdmitting(): boolean {
  window.doorman.shift.abort();
  return window.doorman.arrived;
}

export function choose(field: HTMLElement, text: string): boolean {
  const select = field.querySelector("select") ?? (field as HTMLSelectElement);
  const place = [...select.options].findIndex((option) => option.text.startsWith(text));
  if (place < 0) return false;
  select.selectedIndex = place;
  return select.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Both the arguments and the reply are JSON, which WebDriver carries unchanged. */
export function invoke(command: string, args: string): Promise<string> {
  return window.__TAURI_INTERNALS__.invoke(command, JSON.parse(args)).then(
    (answer) => JSON.stringify({ answer }),
    (refusal) => JSON.stringify({ refusal }),
  );
}

export function answerFileDialog(path: string) {
  const fetch = window.fetch;
  window.fetch = async (url, options) => {
    if (!String(url).includes("dialog")) return fetch(url, options);
    window.fetch = fetch;
    return Response.json(path, { headers: { "Tauri-Response": "ok", "Content-Type": "application/json" } });
  };
}

export function isStill(): boolean {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const moving = (animation: Animation) =>
    animation.playState === "running" && animation.effect?.getTiming().iterations !== Infinity;
  return !root.querySelector("[aria-busy=true]") && !document.getAnimations().some(moving);
}

export function dialogText(): string {
  const parts = [...document.querySelectorAll("dialog[open]")]
    .at(-1)
    ?.querySelectorAll(":scope > :not(.toasts)");
  return [...(parts ?? [])].map((part) => part.textContent).join();
}

export function nextFrame(): Promise<number> {
  return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}

export async function accessibilityFaults(): Promise<string[]> {
  if (document.body.scrollWidth > innerWidth) return ["wider than the window"];
  const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** The controls that stick out at the side of the window or of their panel, or that are too narrow for their words. */
export function misfits(): string[] {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const sticksOut = (control: HTMLElement) => {
    const frame = (control.closest(".panel, dialog") ?? document.body).getBoundingClientRect();
    const { left, right } = control.getBoundingClientRect();
    return left < frame.left - 1 || right > Math.min(frame.right, innerWidth) + 1;
  };
  return [...root.querySelectorAll<HTMLElement>(".button, select, input, table")]
    .filter((control) => control.clientWidth > 0)
    .filter(
      (control) =>
        sticksOut(control) || (control.matches(".button") && control.scrollWidth > control.clientWidth + 1),
    )
    .map((control) => `does not fit: ${control.ariaLabel ?? control.textContent}`);
}
