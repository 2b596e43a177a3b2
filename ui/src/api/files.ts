/** The system's file dialogs. Each gives a path for the node to use, or `null` if the player cancels. */

import { open, save } from "@tauri-apps/plugin-dialog";

export interface FileKind {
  name: string;
  extensions: string[];
}

export function chooseFile(...kinds: FileKind[]): Promise<string | null> {
  return open({ filters: kinds });
}

export function chooseFolder(): Promise<string | null> {
  return open({ directory: true });
}

export function chooseDestination(suggestedName: string, kind: FileKind): Promise<string | null> {
  // The suggestion may hold a stranger's name, which must not steer the dialog to another folder.
  const stem = suggestedName.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
  return save({ defaultPath: `${stem}.${kind.extensions[0]}`, filters: [kind] });
}
