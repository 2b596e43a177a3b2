/** What the bar and several screens all need to know, asked of the node once. */

import { createContext } from "svelte";

import { call } from "../api";
import { query } from "../api/query.svelte";

function ask() {
  return {
    me: query(() => call("whoami")),
    notices: query(() => call("notices")),
    trades: query(() => call("my_trades")),
    online: query(() => call("online_status"), ["online"]),
    tables: query(() => call("trade_tables"), ["online"]),
  };
}

const [session, setSession] = createContext<ReturnType<typeof ask>>();

export { session };

export function startSession() {
  return setSession(ask());
}
