import { call } from "../api";
import { openDialog } from "../app/dialogs.svelte";
import Publishing from "./Publishing.svelte";

export async function askToPublish(folder: string) {
  openDialog(Publishing, { folder, preview: await call("preview_publishing", { folder }) });
}
