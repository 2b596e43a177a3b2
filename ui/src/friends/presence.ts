import type { Peer } from "../api";
import { common } from "../strings/common";
import { friends as t } from "../strings/friends";

/** Where a peer is, in a few words. */
export function presence(peer: Peer): string {
  if (peer.blocked) return common.blocked;
  if (peer.route) return t.routes[peer.route];
  if (peer.nearby) return t.nearby;
  return peer.in_lobby ? t.inLobby : t.away;
}
