import { type OnlineStatus, type Peer } from "../api";
import { common } from "../strings/common";
import { friends as t } from "../strings/friends";

/** Those who are in sight or remembered, and then those who wrote and left. */
export function everyone(status: OnlineStatus | undefined): Peer[] {
  return status ? [...status.peers, ...status.departed] : [];
}

/** Where a peer is, in a few words. */
export function presence(peer: Peer): string {
  if (peer.blocked) return common.blocked;
  if (peer.route) return t.routes[peer.route];
  if (peer.nearby) return t.nearby;
  return peer.in_lobby ? t.inLobby : t.away;
}
