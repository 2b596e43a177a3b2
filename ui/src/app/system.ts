/** What differs between the systems that the window runs on. */

/** The oldest web views that can show it. WebKitGTK 2.40 is Safari 16.4's engine, and WebView2 has Edge's. */
export const OLDEST = { safari: "16.4", edge: "111" };

export const IS_MAC = globalThis.navigator?.userAgent.includes("Macintosh") ?? false;

/** The key that is held for a shortcut, as it is printed on the keyboard. */
export const SHORTCUT_KEY = IS_MAC ? "Cmd" : "Ctrl";

/** On a Mac, a click with Ctrl held is a right click, though it names the left button. */
export function isRightClick({ button, ctrlKey }: MouseEvent): boolean {
  return button === 2 || (IS_MAC && button === 0 && ctrlKey);
}
