<!-- @component One offer that two connected players build together. -->
<script lang="ts">
  import { call, type TradeTable } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import { report } from "../app/feedback.svelte";
  import { go } from "../app/route.svelte";
  import { session } from "../app/session.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Notice from "../components/Notice.svelte";
  import Page from "../components/Page.svelte";
  import ChatDialog from "../friends/ChatDialog.svelte";
  import { unread } from "../friends/unread";
  import { common } from "../strings/common";
  import { friends } from "../strings/friends";
  import { trades } from "../strings/trades";
  import Desk from "./Desk.svelte";
  import { confirmTable } from "./signing";
  import TradeDetail from "./TradeDetail.svelte";

  const { peer }: { peer: string } = $props();
  const t = trades.live;
  const { tables, trades: mine } = session();
  const table = $derived(tables.value?.find((table) => table.peer.key === peer));
  const name = $derived(table?.peer.name ?? "");
  const made = $derived(
    table?.stage === "done" && (mine.value?.find(({ id }) => id === table.trade?.id) ?? table.trade),
  );
  const over = $derived(table?.stage === "done" || table?.stage === "closed");

  async function leave() {
    if (table) await call("leave_table", { peer });
    go({ screen: "trades" });
  }

  const confirm = (seen: TradeTable) => confirmTable(seen, () => table?.revision !== seen.revision);
</script>

<Page title={trades.with(name)}>
  {#snippet tools()}
    {#if table}<Button
        kind={unread.has(peer) ? "primary" : "plain"}
        icon="chat"
        onclick={() => openDialog(ChatDialog, { peer, name })}
      >
        {friends.chat.label}
      </Button>{/if}
    <Button onclick={leave}>{over ? common.done : t.leave}</Button>{/snippet}
  {#if made}
    <TradeDetail trade={made} />
  {:else if table?.stage === "closed"}
    <Empty icon="trade" title={t.closed} text={table.note ?? ""}>
      <Button kind="primary" onclick={leave}>{common.back}</Button>
    </Empty>
  {:else if !table || table.stage === "invited"}
    <Empty icon="clock" {...t.waiting(name)} />
  {:else}
    {const picks = $derived({ give: table.give.map(({ id }) => id), want: table.want.map(({ id }) => id) })}
    <Desk
      partner={peer}
      {picks}
      risks={table.risks}
      onchange={(changed) => call("set_table_offer", { peer, ...changed }).catch(report)}
    >
      <div class="stack small" role="status">
        {#if table.note}<Notice>{table.note}</Notice>{:else}<p class="muted">{t.hint}</p>{/if}
        {#if table.they_confirmed}<Badge tone="good" icon="check">{t.confirmed}</Badge>
        {:else}<Badge icon="clock">{t.undecided}</Badge>{/if}
      </div>
      <Button
        kind="primary"
        icon="check"
        busy={table.stage === "signing"}
        disabled={table.i_confirmed || !!table.risks.obstacle || picks.give.length + picks.want.length === 0}
        onclick={() => confirm(table)}
      >
        {table.i_confirmed ? t.youConfirmed : t.confirm}
      </Button>
    </Desk>
  {/if}
</Page>
