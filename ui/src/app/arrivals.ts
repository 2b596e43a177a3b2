/** Tells the player of calls from other players. */

import type { OnlineEvent } from "../api";
import { unread } from "../friends/unread";
import { app as t } from "../strings/app";
import { friends } from "../strings/friends";
import { toast } from "./feedback.svelte";
import { router } from "./route.svelte";

export function mention(event: OnlineEvent) {
  if (event.kind === "invitation-declined") toast(t.declined(event.peer.name), "info");
  if (event.kind === "invited" && router.immersive) toast(friends.invitation.text(event.invitation), "info");
  if (event.kind === "trade-arrived" && router.route.screen !== "trades") toast(event.trade.summary, "info");
  if (event.kind !== "chat" || !event.line.with || event.line.mine) return;
  unread.add(event.line.with);
  if (router.route.screen !== "friends") toast(t.said(event.line.name, event.line.text), "info");
}
