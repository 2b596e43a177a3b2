import { call, type Result } from "../api";
import type { Query } from "../api/query.svelte";
import { openDialog } from "../app/dialogs.svelte";
import { report } from "../app/feedback.svelte";
import Notices from "./Notices.svelte";

type All = Result<"notices">;

/** The list that the player last closed. It is unread until the node's next answer. */
let dismissed = $state.raw<All>();

export function hasUnseen(notices: All | undefined): boolean {
  return notices !== dismissed && !!notices?.some(({ read }) => !read);
}

export function showNotices(notices: Query<All>) {
  const all = notices.value ?? [];
  const unread = all.filter(({ read }) => !read);
  const markRead = async () => {
    // One that came while the dialog was open has not been seen, so all stay unread and are shown again.
    if ((await call("notices")).length === all.length) await call("mark_notices_read");
    notices.refresh();
  };
  const onclosed = () => {
    dismissed = notices.value;
    markRead().catch(report);
  };
  openDialog(Notices, { shown: unread.length > 0 ? unread : all }, { onclosed });
}
