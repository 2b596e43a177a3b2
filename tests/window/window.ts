/** Drives one real Freehold window, with a home and a WebDriver server of its own. */

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve } from "node:path";

import axe from "axe-core";
import { Key, remote } from "webdriverio";

import type { Commands } from "../../ui/src/api/generated/index.ts";
import { PASSPHRASE, scratch } from "./homes.ts";

const APP = process.env.FREEHOLD_APP ?? resolve("target/debug/freehold-app");
const PATIENCE_MS = 120_000;
const CONTROLS = "button, summary, label:has(input[type=radio], input[type=checkbox]), [role=button]";

/** What the page has beyond the DOM: Tauri's bridge, and what the tests put there. */
interface Page {
  __TAURI_INTERNALS__: { invoke(command: string, args: unknown): Promise<unknown> };
  axe?: typeof axe;
}

export class Window {
  /** What axe-core has found so far. It fails the test at `close`, so that one run lists it all. */
  private readonly faults: string[] = [];
  /** Each step builds on the last, so once a wait has failed, later ones do not wait. */
  private static patience = PATIENCE_MS;

  private constructor(
    readonly browser: WebdriverIO.Browser,
    private readonly driver: ChildProcess,
    readonly home: string,
  ) {}

  /** Opens a window on `home`, which need not exist, as if `files` had been double-clicked. */
  static async launch(home = scratch("home"), files: string[] = []): Promise<Window> {
    const port = await freePort();
    const desktop = scratch("xdg");
    const env = {
      ...process.env,
      FREEHOLD_HOME: home,
      TAURI_WEBVIEW_AUTOMATION: "true",
      // Xvfb has no GPU, and painting through an emulated one costs ten times as much.
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
      XDG_CACHE_HOME: join(desktop, "cache"),
      XDG_CONFIG_HOME: join(desktop, "config"),
      XDG_DATA_HOME: join(desktop, "data"),
    };
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore", detached: true });
    process.once("exit", () => stop(driver));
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

  async openBooster() {
    await this.go("Boosters");
    for (const step of ["Open a booster", "Tear it open", "Turn them all", "Done"]) await this.click(step);
  }

  async close() {
    await this.browser.deleteSession().finally(() => stop(this.driver));
    assert.deepEqual(this.faults, []);
  }

  /** Waits for an enabled element whose label or text starts with `name`. An open dialog hides all behind it. */
  async find(selector: string, name = ""): Promise<WebdriverIO.Element> {
    const look = (selector: string, name: string) => {
      const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
      const nameOf = (element: HTMLElement) =>
        (element.ariaLabel ?? element.textContent).replace(/\s+/g, " ").trim();
      const usable = [...root.querySelectorAll<HTMLElement>(selector)].filter(
        (element) => !element.matches(":disabled, [aria-busy=true]") && element.getClientRects().length,
      );
      return (
        usable.find((element) => nameOf(element) === name) ??
        usable.find((element) => nameOf(element).startsWith(name)) ??
        null
      );
    };
    const found = await this.until(`${selector} "${name}"`, () => this.browser.execute(look, selector, name));
    return this.browser.$(found as unknown as WebdriverIO.Element).getElement();
  }

  async click(name: string, selector = CONTROLS) {
    await (await this.find(selector, name)).click();
  }

  /** Goes to a screen by the bar at the top. */
  async go(screen: string) {
    await this.click(screen, "header button");
  }

  async fill(label: string, text: string) {
    const field = await this.find("label:has(input, textarea), :is(input, textarea)[aria-label]", label);
    const input =
      (await field.getTagName()) === "label" ? await field.$("input, textarea").getElement() : field;
    await input.setValue(text.replaceAll("\n", Key.Enter));
  }

  async select(label: string, option: string) {
    const field = await this.find("label:has(select), select[aria-label]", label);
    const choose = (field: HTMLElement, text: string) => {
      const select = field.querySelector("select") ?? (field as HTMLSelectElement);
      select.selectedIndex = [...select.options].findIndex((option) => option.text.startsWith(text));
      select.dispatchEvent(new Event("change", { bubbles: true }));
      return select.selectedIndex >= 0;
    };
    await this.until(`the option "${option}"`, () => this.browser.execute(choose, field as never, option));
  }

  text(): Promise<string> {
    return this.browser.execute(() => document.body.textContent.replace(/\s+/g, " "));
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
    const ask = (command: string, args: string) =>
      (window as unknown as Page).__TAURI_INTERNALS__.invoke(command, JSON.parse(args)).then(
        (answer) => JSON.stringify({ answer }),
        (refusal) => JSON.stringify({ refusal }),
      );
    const { answer, refusal } = JSON.parse(await this.browser.execute(ask, command, JSON.stringify(args)));
    if (refusal) throw new Error(refusal.message ?? refusal);
    return answer;
  }

  /** Clicks a button that opens a system file dialog, which WebDriver cannot reach, and answers it with `path`. */
  async clickAndChoose(name: string, path: string) {
    await this.browser.execute((path) => {
      const fetch = window.fetch;
      window.fetch = async (url, options) => {
        if (!String(url).includes("dialog")) return fetch(url, options);
        window.fetch = fetch;
        return Response.json(path, {
          headers: { "Tauri-Response": "ok", "Content-Type": "application/json" },
        });
      };
    }, path);
    await this.click(name);
  }

  /** Waits until nothing is loading or moving, but for what moves for ever, and the frame is drawn. */
  async settle() {
    const still = () =>
      !([...document.querySelectorAll("dialog[open]")].at(-1) ?? document).querySelector(
        "[aria-busy=true]",
      ) &&
      document
        .getAnimations()
        .every((it) => it.playState !== "running" || it.effect?.getTiming().iterations === Infinity);
    await this.until("the screen come to rest", () => this.browser.execute(still));
    await this.browser.execute(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
  }

  /** Notes whatever axe-core finds serious, and a screen that is wider than the window. */
  async assertAccessible() {
    await this.settle();
    if (!(await this.browser.execute("return !!window.axe")))
      await this.browser.execute(`${axe.source}; return null`);
    const faults = await this.browser.execute(async () => {
      const results = await (window as unknown as Page).axe?.run({
        resultTypes: ["violations"],
        preload: false,
      });
      const serious = results?.violations.filter(
        ({ impact }) => impact === "serious" || impact === "critical",
      );
      const found = serious?.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      return document.body.scrollWidth > innerWidth ? ["wider than the window"] : found;
    });
    this.faults.push(...(faults ?? ["axe-core did not run"]));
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

  /** Checks a screen's accessibility. With FREEHOLD_GALLERY set to a folder, also saves it in both sizes and themes. */
  async review(name: string) {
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
    await this.assertAccessible();
  }
}

/** Ends a driver's process group, because the app can outlive its session and stay online. */
function stop(driver: ChildProcess) {
  if (driver.pid && driver.exitCode === null && driver.signalCode === null) process.kill(-driver.pid);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
