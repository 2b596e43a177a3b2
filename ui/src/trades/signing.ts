/** Everything in the window that signs a trade. Each function is handed what the player saw, and reads nothing else. */

import { asApiError, call, type TradeTable, type TradeView } from "../api";
import { confirm } from "../app/questions";
import { common } from "../strings/common";
import { trades as t } from "../strings/trades";
import { names, sides } from "./sides";

export async function accept(trade: TradeView, partner: string) {
  const { mine, theirs } = sides(trade);
  const terms = t.sure.terms(partner, names(mine.gives), names(theirs.gives));
  const sign = (id: string) =>
    withConsent(terms, (despite_warnings) => call("accept", { trade: id, despite_warnings }));
  // With warnings, the node asks a sharper question of its own.
  if (trade.risks.warnings.length > 0) await sign(trade.id);
  else await confirm({ ...t.sure, text: `${terms} ${t.sure.final}` }, trade.id, sign);
}

/** `moved` tells whether the offer on the table is another by now. */
export async function confirmTable({ peer, revision, give, want }: TradeTable, moved: () => boolean) {
  const terms = t.sure.terms(peer.name, names(give), names(want));
  await withConsent(
    terms,
    (despite_warnings) => call("confirm_table", { peer: peer.key, revision, despite_warnings }),
    moved,
  );
}

/** Signs; if the node wants consent to a risk, asks for it and signs again. */
async function withConsent(
  terms: string,
  sign: (consent: boolean) => Promise<unknown>,
  moot?: () => boolean,
) {
  try {
    await sign(false);
  } catch (error) {
    const { kind, message } = asApiError(error);
    if (kind !== "needs-consent") throw error;
    const text = `${terms} ${message}`;
    await confirm({ title: common.risk, text, action: common.goAhead, danger: true, moot }, true, sign);
  }
}
