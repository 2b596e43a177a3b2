/** Hands things out of the window, as a file or on the clipboard, and says so. */

import { call } from "../api";
import { chooseDestination, type FileKind } from "../api/files";
import { collection } from "../strings/collection";
import { common } from "../strings/common";
import { toast } from "./feedback.svelte";

type Write = (path: string) => Promise<unknown>;

/** Asks where a file should go, and has `write` put it there. Gives false if the player cancels. */
export async function saveFile(name: string, kind: FileKind, write: Write): Promise<boolean> {
  const path = await chooseDestination(name, kind);
  if (!path) return false;
  await write(path);
  toast(common.saved(path));
  return true;
}

export function saveBundle(name: string, write: Write): Promise<boolean> {
  return saveFile(name, common.bundle, write);
}

export async function shareHome(): Promise<boolean> {
  const { name } = await call("whoami");
  return saveBundle(collection.file(name), (path) => call("export_file", { card: null, path }));
}

export async function copy(text: string) {
  await navigator.clipboard.writeText(text);
  toast(common.copied);
}
