/** Takes in files and calls from other players, and leads the player to whatever they brought. */

import { call, type OnlineEvent } from "../api";
import { chooseFile } from "../api/files";
import { unread } from "../friends/unread";
import { app as t } from "../strings/app";
import { friends } from "../strings/friends";
import { saveBundle, shareHome } from "./departures";
import { toast } from "./feedback.svelte";
import { presentPacks } from "./overlays.svelte";
import { confirm } from "./questions";
import { go, type Route, router } from "./route.svelte";

const REPLAY_ENDING = ".freehold-replay";

/** Files that were dropped or named at launch. They wait here while the home is locked. */
export const inbox = $state<string[]>([]);

export async function chooseAndImport() {
  const path = await chooseFile(t.openable);
  if (path) await importFile(path);
}

export async function importFile(path: string) {
  if (path.endsWith(REPLAY_ENDING)) return leadTo({ screen: "play", intent: { kind: "replay", file: path } });
  const report = await call("import_file", { path });
  const [trade] = report.trades;
  presentPacks(report.packs);
  if (trade) await leadTo({ screen: "trades", trade: trade.id });
  else if (report.sets.length > 0 && router.route.screen === "boosters")
    go({ screen: "boosters", set: report.sets[0]?.id });
  if (report.requests > 0) await answerRequests(path, report.requests);
  else if (report.sealed > 0 && !trade)
    await confirm({ ...t.sealed, text: t.sealed.text(report.sealed) }, null, shareHome);
  else if (report.packs.length === 0 && !trade) toast(report.added > 0 ? t.imported : t.nothingNew, "info");
}

/** Goes to what a file brought, but not away from a table unasked. */
async function leadTo(route: Route) {
  if (router.tables > 0) await confirm(t.sureLook, route, go);
  else go(route);
}

function answerRequests(file: string, requests: number) {
  return confirm({ ...t.requests, text: t.requests.text(requests) }, file, (request) =>
    saveBundle(t.requests.file, (path) => call("answer_request_file", { request, path })),
  );
}

export function mention(event: OnlineEvent) {
  if (event.kind === "invitation-declined") toast(t.declined(event.peer.name), "info");
  if (event.kind === "invited" && router.immersive) toast(friends.invitation.text(event.invitation), "info");
  if (event.kind === "trade-arrived" && router.route.screen !== "trades") toast(event.trade.summary, "info");
  if (event.kind !== "chat" || !event.line.with || event.line.mine) return;
  unread.add(event.line.with);
  if (router.route.screen !== "friends") toast(t.said(event.line.name, event.line.text), "info");
}
