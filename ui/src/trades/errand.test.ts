import { expect, test } from "vitest";

import type { TradeView } from "../api";
import { errand } from "./errand";

test.each([
  ["open", false, "offer", undefined],
  ["declined", false, undefined, "refusal"],
  ["withdrawn", false, "withdrawal", undefined],
  ["standing", true, "confirmation", "acceptance"],
  ["standing", false, "confirmation", undefined],
  ["final", false, "confirmation", undefined],
  ["rolled-back", false, undefined, undefined],
])(
  "whoever signed last has a file to send: %s, unconfirmed %s",
  (status, unconfirmed, proposers, partners) => {
    const seenBy = (me: boolean) =>
      errand({ status, unconfirmed, proposer: { person: { me } } } as TradeView);
    expect([seenBy(true), seenBy(false)]).toEqual([proposers, partners]);
  },
);
