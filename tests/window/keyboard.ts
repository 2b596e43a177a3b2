/** Works a window with real key presses. */

import { Key } from "webdriverio";

import { install, type KeyName } from "./focus.ts";
import * as page from "./page.ts";

const MOST_STEPS = 40;
/** To the right of the middle of the display. */
const ASIDE = 900;

export class Keyboard {
  private static readonly all = new Set<WebdriverIO.Browser>();

  constructor(private readonly browser: WebdriverIO.Browser) {
    Keyboard.all.add(browser);
  }

  unplug() {
    Keyboard.all.delete(this.browser);
  }

  /** Takes the focus to every control on show and back to where it was, and tells what went wrong. */
  async tour(): Promise<string[]> {
    // News may move a screen under the focus in the middle of a tour. A fault of the screen itself comes again.
    const faults = await this.tourOnce();
    return faults.length > 0 ? this.tourOnce() : faults;
  }

  private async tourOnce(): Promise<string[]> {
    await this.prepare();
    await this.send(await this.browser.execute(() => window.focusGuide.beginTour()));
    return this.browser.execute(() => window.focusGuide.endTour());
  }

  /** Goes by Tab and the arrows to the control that `element` belongs to, and tells whether it got there. */
  async reach(element: WebdriverIO.Element): Promise<boolean> {
    await this.prepare();
    const keysTo = (element: HTMLElement) => window.focusGuide.keysTo(window.focusGuide.controlOf(element));
    for (let step = 0; step < MOST_STEPS; step += 1) {
      const keys = await this.browser.execute(keysTo, element as never);
      if (keys.length === 0) return true;
      await this.send(keys);
    }
    return false;
  }

  /** Works the control that has the focus. As with a click, the press is swallowed if the focus has moved on. */
  async work(element: WebdriverIO.Element): Promise<boolean> {
    const control = await this.browser.execute(
      (it: HTMLElement) => window.focusGuide.controlOf(it),
      element as never,
    );
    const kind = await this.browser.execute(page.admitOnly, control);
    // The arrow that came to a radio button has chosen it.
    if (kind !== "chosen") await this.browser.keys(kind === "box" ? Key.Space : Key.Enter);
    return (await this.browser.execute(page.stopAdmitting)) || kind === "chosen";
  }

  private async prepare() {
    const [isInstalled, isInFront] = await this.browser.execute(() => [
      !!window.focusGuide,
      document.hasFocus(),
    ]);
    if (!isInstalled) await this.browser.execute(`(${install})(); return null`);
    if (!isInFront) await this.comeForward();
  }

  /** Only one window draws its focus. With no window manager, that is the one under the middle of the display. */
  private async comeForward() {
    const moves = [...Keyboard.all].map((browser) =>
      browser.setWindowRect(browser === this.browser ? 0 : ASIDE, 0, null, null),
    );
    await Promise.all(moves);
    await this.browser.waitUntil(() => this.browser.execute(() => document.hasFocus()), {
      interval: 20,
      timeout: 60_000,
    });
  }

  private async send(keys: KeyName[]) {
    const presses = this.browser.action("key", { id: "keyboard" });
    for (const name of keys) {
      if (name === "Shift+Tab") presses.down(Key.Shift).down(Key.Tab).up(Key.Tab).up(Key.Shift);
      else presses.down(Key[name]).up(Key[name]);
    }
    if (keys.length > 0) await presses.perform(true);
  }
}
