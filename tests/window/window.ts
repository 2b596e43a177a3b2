/** Drives one real Freehold window, with a home and a WebDriver server of its own. */

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

import axe from "axe-core";
import { Key, remote } from "webdriverio";

import type { Commands } from "../../ui/src/api/generated/index.ts";
import { PASSPHRASE, scratch } from "./homes.ts";
import { Keyboard } from "./keyboard.ts";
import * as page from "./page.ts";

export const APP = process.env.FREEHOLD_APP ?? resolve("target/debug/freehold-app");
export const A_CARD = "ul[aria-label=Cards] button";
/** A stranger's text, which must never become an element. */
export const MARKUP = "<img src=x id=injected>";
const PATIENCE_MS = 120_000;
const CONTROLS = "button, summary, label:has(input[type=radio], input[type=checkbox]), [role=button]";

const running = new Set<ChildProcess>();
process.once("exit", () => running.forEach(stop));

export class Window {
  /** What the reviews have found so far. It fails the test at `close`, so that one run lists it all. */
  private readonly faults: string[] = [];
  /** Each step builds on the last, so once a wait has failed, later ones do not wait. */
  private static patience = PATIENCE_MS;
  /** Given no session bus, the first window would start one, and all the others would end when it did. */
  static bus = "disabled:";

  /** While this is true, `click`, `fill` and `select` get to their controls by keys alone. */
  byKeys = false;
  readonly keyboard: Keyboard;

  private constructor(
    readonly browser: WebdriverIO.Browser,
    private readonly driver: ChildProcess,
    readonly home: string,
  ) {
    this.keyboard = new Keyboard(browser);
  }

  /** Opens a window on `home`, which need not exist, as if `files` had been double-clicked. */
  static async launch(home = scratch("home"), files: string[] = []): Promise<Window> {
    const desktop = scratch("xdg");
    const env = {
      ...process.env,
      DBUS_SESSION_BUS_ADDRESS: Window.bus,
      FREEHOLD_HOME: home,
      TAURI_WEBVIEW_AUTOMATION: "true",
      // Xvfb has no GPU, and painting through an emulated one costs ten times as much.
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
      XDG_CACHE_HOME: join(desktop, "cache"),
      XDG_CONFIG_HOME: join(desktop, "config"),
      XDG_DATA_HOME: join(desktop, "data"),
    };
    const { driver, port } = await startDriver(env);
    const capabilities = {
      "wdio:enforceWebDriverClassic": true,
      "webkitgtk:browserOptions": { binary: APP, args: files },
    };
    const browser = await remote({
      hostname: "127.0.0.1",
      port,
      capabilities,
      logLevel: "silent",
      connectionRetryTimeout: PATIENCE_MS,
    });
    await browser.setTimeout({ script: PATIENCE_MS });
    // tsx names the functions that it compiles, those sent to the page included.
    await browser.waitUntil(
      () => browser.execute("window.__name = (f) => f; return !!document.querySelector('h1')"),
      { timeout: PATIENCE_MS },
    );
    return new Window(browser, driver, home);
  }

  /** Opens a window on a new home, and goes through the first screen. */
  static async newPlayer(name: string): Promise<Window> {
    const window = await Window.launch();
    await window.fill("Your name", name);
    await window.fill("Passphrase", PASSPHRASE);
    await window.fill("Passphrase again", PASSPHRASE);
    await window.click("Begin");
    await window.find("nav");
    return window;
  }

  async unlock() {
    await this.fill("Passphrase", PASSPHRASE);
    await this.click("Unlock");
    await this.find("nav");
  }

  /** Keeps whatever this home listens on to this computer. */
  async useLoopback() {
    const settings = await this.call("online_settings", {});
    await this.call("set_online_settings", { settings: { ...settings, listen: "127.0.0.1:0" } });
  }

  /** The ticket that is on show. */
  async ticket(): Promise<string> {
    return (await this.find("input[aria-label=Ticket]")).getValue();
  }

  /** The ids of the cards that this home owns, in the collection's order. */
  async cards(): Promise<string[]> {
    const { stacks } = await this.call("collection", { owner: null });
    return stacks.flatMap(({ copies }) => copies.map(({ id }) => id));
  }

  async openBooster() {
    await this.go("Boosters");
    for (const step of ["Open a booster", "Tear it open", "Turn them all", "Done"]) await this.click(step);
  }

  async close() {
    this.keyboard.unplug();
    await this.browser.deleteSession().finally(() => stop(this.driver));
    assert.deepEqual(this.faults, []);
  }

  /** Waits for an enabled element whose label or text starts with `name`. An open dialog hides all behind it. */
  find(selector: string, name = ""): Promise<WebdriverIO.Element> {
    return this.until(`${selector} "${name}"`, () => this.look(selector, name));
  }

  private async look(selector: string, name: string): Promise<WebdriverIO.Element | undefined> {
    const found = await this.browser.execute(page.look, selector, name);
    return found ? this.browser.$(found as unknown as WebdriverIO.Element).getElement() : undefined;
  }

  /**
   * WebDriver aims at a point, and presses a moment later. If the control has moved, been covered or been replaced
   * in between, that press is swallowed and another is aimed, so exactly one click arrives, and on this control.
   */
  async click(name: string, selector = CONTROLS) {
    if (this.byKeys) return this.press(name, selector);
    await this.until(`a click arrive at ${selector} "${name}"`, async () => {
      const control = await this.look(selector, name);
      if (!control) return false;
      await this.browser.execute(page.admitOnly, control as never);
      await this.browser.elementClick(control.elementId).catch(() => undefined);
      return this.browser.execute(page.stopAdmitting);
    });
  }

  async doubleClick(selector: string) {
    const control = await this.find(selector);
    await this.settle();
    await control.doubleClick();
  }

  /** Takes the focus to the control called `name`, by Tab and the arrows. */
  async focus(name: string, selector = CONTROLS) {
    await this.until(`the focus reach ${selector} "${name}"`, async () => {
      const control = await this.look(selector, name);
      return control && this.keyboard.reach(control);
    });
  }

  /** Takes the focus there, and works the control. */
  async press(name: string, selector = CONTROLS) {
    await this.until(`a key work ${selector} "${name}"`, async () => {
      const control = await this.look(selector, name);
      return control && (await this.keyboard.reach(control)) && this.keyboard.work(control);
    });
  }

  /** Goes to a screen by the bar at the top. */
  async go(screen: string) {
    await this.click(screen, "header button");
  }

  /** Types `text`, and types it again if the field lost the focus or was replaced meanwhile. */
  async fill(label: string, text: string) {
    await this.until(`"${text}" in the field "${label}"`, async () => {
      const field = await this.look("label:has(input, textarea), :is(input, textarea)[aria-label]", label);
      if (!field || (this.byKeys && !(await this.keyboard.reach(field)))) return false;
      const input =
        (await field.getTagName()) === "label" ? await field.$("input, textarea").getElement() : field;
      await input.setValue(text.replaceAll("\n", Key.Enter));
      return (await input.getValue()) === text;
    });
  }

  async select(label: string, option: string) {
    await this.until(`the option "${option}" of "${label}"`, async () => {
      const field = await this.look("label:has(select), select[aria-label]", label);
      if (!field || (this.byKeys && !(await this.keyboard.reach(field)))) return false;
      // The list that drops down is the system's, which WebDriver cannot reach.
      return this.browser.execute(page.choose, field as never, option);
    });
  }

  text(): Promise<string> {
    return this.browser.execute(() => document.body.textContent.replace(/\s+/g, " "));
  }

  /** What the topmost dialog says, once it has come to rest. */
  async dialogText(): Promise<string> {
    await this.find("h2[tabindex]:is(dialog *)");
    await this.settle();
    return this.browser.execute(page.dialogText);
  }

  async see(text: string) {
    await this.until(`"${text}"`, async () => (await this.text()).includes(text));
  }

  count(selector: string): Promise<number> {
    return this.browser.execute((selector) => document.querySelectorAll(selector).length, selector);
  }

  /** Waits for `probe` to give something truthy. Failing that, says what the window showed. */
  async until<T>(what: string, probe: () => Promise<T>) {
    try {
      return await this.browser.waitUntil(probe, { timeout: Window.patience, interval: 100 });
    } catch (cause) {
      Window.patience = 1;
      throw new Error(`Never saw ${what}. The window says: ${await this.text()}`, { cause });
    }
  }

  /** Asks the window's node directly, to arrange a scene or to check what a screen claims. */
  call<Name extends keyof Commands>(name: Name, args: Commands[Name]["args"]) {
    return this.invoke("call", { name, args }) as Promise<Commands[Name]["result"]>;
  }

  async invoke(command: string, args: object): Promise<unknown> {
    const reply = await this.browser.execute(page.invoke, command, JSON.stringify(args));
    const { answer, refusal } = JSON.parse(reply);
    if (refusal) throw new Error(refusal.message ?? refusal);
    return answer;
  }

  /** Has `path` stand for the answer of the next system file dialog, which WebDriver cannot reach. */
  async answerFileDialog(path: string) {
    await this.browser.execute(page.answerFileDialog, resolve(path));
  }

  async clickAndChoose(name: string, path: string) {
    await this.answerFileDialog(path);
    await this.click(name);
  }

  /** Waits until nothing is loading or moving, but for what moves for ever, and the frame is drawn. */
  async settle() {
    await this.until("the screen come to rest", () => this.browser.execute(page.isStill));
    await this.browser.execute(page.nextFrame);
  }

  /** Notes whatever axe-core finds serious, and a screen that is wider than the window. */
  async assertAccessible(where: string) {
    if (!(await this.browser.execute("return !!window.axe")))
      await this.browser.execute(`${axe.source}; return null`);
    await this.note(async () => await this.browser.execute(page.accessibilityFaults), where);
  }

  /** Something that arrived during a check may have been caught fading in, so a fault must be there twice. */
  private async note(check: () => Promise<string[]>, where: string) {
    const findFaults = () => this.settle().then(check);
    const first = await findFaults();
    const lasting = first.length > 0 ? (await findFaults()).filter((fault) => first.includes(fault)) : [];
    this.faults.push(...lasting.map((fault) => `${where}: ${fault}`));
  }

  /** Reviews a screen in the smallest window, where it also notes each control that does not fit. */
  async reviewLayout(screen: string, state?: string) {
    await this.resize(1024, 640);
    await this.review(screen, state);
    this.faults.push(...(await this.browser.execute(page.misfits)).map((fault) => `${screen}: ${fault}`));
  }

  async resize(width: number, height: number) {
    await this.browser.setWindowSize(width, height);
    await this.until(`a width of ${width}`, () =>
      this.browser.execute((width) => innerWidth === width, width),
    );
  }

  async screenshot(file: string) {
    const painted = () =>
      [...document.querySelectorAll("canvas")].every((art) => art.width > 1 || !art.clientWidth);
    await this.settle();
    await this.until("the art painted", () => this.browser.execute(painted));
    await this.settle();
    await this.browser.saveScreenshot(file);
  }

  /**
   * Waits for the screen of this name, checks its accessibility, and tours its controls by keyboard.
   * With FREEHOLD_GALLERY set to a folder, it also saves the screen there, in both sizes and themes.
   */
  async review(screen: string, state?: string) {
    const name = state ? `${screen}-${state}` : screen;
    await this.find(`[data-screen="${screen}"]`);
    const gallery = process.env.FREEHOLD_GALLERY;
    if (gallery) {
      mkdirSync(gallery, { recursive: true });
      for (const [width, height] of [
        [1440, 900],
        [1024, 640],
      ] as const) {
        await this.resize(width, height);
        for (const theme of ["light", "dark"]) {
          await this.browser.execute((theme) => void (document.documentElement.dataset.theme = theme), theme);
          await this.screenshot(join(gallery, `${name}-${width}-${theme}.png`));
        }
      }
    }
    await this.assertAccessible(name);
    await this.note(() => this.keyboard.tour(), name);
  }
}

/** Waits until a driver answers. One that lost its port to another process exits, and gives way to a new one. */
async function startDriver(env: NodeJS.ProcessEnv): Promise<{ driver: ChildProcess; port: number }> {
  for (let attempt = 0; attempt < 3; attempt += 1) {
    const port = await freePort();
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore", detached: true });
    await once(driver, "spawn");
    running.add(driver);
    while (driver.exitCode === null && driver.signalCode === null) {
      if (await fetch(`http://127.0.0.1:${port}/status`).catch(() => false)) return { driver, port };
      await setTimeout(50);
    }
  }
  throw new Error("WebKitWebDriver does not start.");
}

/** Ends a driver's process group, because the app can outlive its session and stay online. */
function stop(driver: ChildProcess) {
  try {
    if (running.delete(driver) && driver.pid) process.kill(-driver.pid);
  } catch {
    // All of it has ended already.
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
