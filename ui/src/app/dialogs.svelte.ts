/**
 * The one way to open a dialog. It is given a copy of what it is about, and is drawn apart from the screen that
 * opened it, so nothing that arrives or leaves meanwhile can change what it shows or acts on.
 */

import { type Component, createContext } from "svelte";

export interface OpenDialog {
  readonly content: Component<Record<string, unknown>>;
  readonly props: Record<string, unknown>;
  readonly moot?: () => boolean;
  close(): void;
}

interface Options {
  /** Closes the dialog once it is true. */
  moot?: () => boolean;
  onclosed?: () => void;
}

class Dialogs {
  /** From the bottom to the top. `DialogStack.svelte` draws them. */
  open = $state.raw<OpenDialog[]>([]);
}

export const dialogs = new Dialogs();

/** The dialog that a component is drawn in. It throws in one that `openDialog` did not open. */
export const [thisDialog, setThisDialog] = createContext<OpenDialog>();

/** A copy that shares nothing with the state that `value` was read from. */
export function hold<T>(value: T): T {
  return typeof value === "function" ? value : ($state.snapshot(value) as T);
}

export function openDialog<Props extends object>(
  content: Component<Props>,
  props: NoInfer<Props>,
  { moot, onclosed }: Options = {},
) {
  const dialog: OpenDialog = {
    content: content as unknown as OpenDialog["content"],
    props: Object.fromEntries(Object.entries(props).map(([name, value]) => [name, hold(value)])),
    moot,
    close() {
      if (!dialogs.open.includes(dialog)) return;
      dialogs.open = dialogs.open.filter((other) => other !== dialog);
      onclosed?.();
    },
  };
  dialogs.open = [...dialogs.open, dialog];
}

export function closeDialogs() {
  for (const dialog of dialogs.open) dialog.close();
}
