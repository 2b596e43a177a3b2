<!-- @component One offer that two connected players build together. -->
<script lang="ts">
  import { onMount } from "svelte";

  import { call } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import { confirmCall } from "../app/questions";
  import { engage, go } from "../app/route.svelte";
  import { session } from "../app/session.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Page from "../components/Page.svelte";
  import ChatDialog from "../friends/ChatDialog.svelte";
  import { unread } from "../friends/unread";
  import { common } from "../strings/common";
  import { friends } from "../strings/friends";
  import { trades } from "../strings/trades";
  import Bargain from "./Bargain.svelte";
  import TradeDetail from "./TradeDetail.svelte";

  const { peer }: { peer: string } = $props();
  const t = trades.live;
  const { nameOf, tables, trades: mine } = session();
  const table = $derived(tables.value?.find((table) => table.peer.key === peer));
  const name = $derived(table ? nameOf(table.peer) : "");
  const made = $derived(
    table?.stage === "done" && (mine.value?.find(({ id }) => id === table.trade?.id) ?? table.trade),
  );
  const over = $derived(table?.stage === "done" || table?.stage === "closed");

  onMount(engage);

  async function leave() {
    const laid = table?.stage === "building" && table.give.length + table.want.length > 0;
    if (laid && !(await confirmCall({ ...t.sureLeave(name), moot: () => over }, "leave_table", { peer })))
      return;
    if (table && !laid) await call("leave_table", { peer });
    go({ screen: "trades" });
  }
</script>

<Page screen="live-trade" title={trades.with(name)}>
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
    <Bargain {table} />
  {/if}
</Page>
