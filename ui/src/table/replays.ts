import { call } from "../api";
import { chooseDestination } from "../api/files";
import { toast } from "../app/feedback.svelte";
import { common } from "../strings/common";
import { table } from "../strings/table";

export async function saveReplay(id: string, game: string) {
  const path = await chooseDestination(game, table.replay.file);
  if (!path) return;
  await call("save_replay", { id, path });
  toast(common.saved(path));
}
