import { call } from "../api";
import { saveFile } from "../app/departures";
import { table } from "../strings/table";

export function saveReplay(id: string, game: string) {
  return saveFile(game, table.replay.file, (path) => call("save_replay", { id, path }));
}
