import { openDialog } from "../app/dialogs.svelte";
import Provenance from "./Provenance.svelte";

export function showHistory(card: string) {
  openDialog(Provenance, { card });
}
