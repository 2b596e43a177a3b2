<!-- @component A live table while its offer is being built. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { call, type TradeTable } from "../api";
  import { report } from "../app/feedback.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import { trades } from "../strings/trades";
  import Desk from "./Desk.svelte";
  import { type Change, LiveOffer } from "./live.svelte";
  import { isEmpty } from "./picks";
  import { confirmTable } from "./signing";

  const { table }: { table: TradeTable } = $props();
  const t = trades.live;
  const peer = untrack(() => table.peer.key);
  const offer = new LiveOffer((edit) => call("edit_table_offer", { peer, ...edit }));
  let latest = $state.raw<Change[]>([]);

  $effect.pre(() => {
    const shown = table;
    const news = untrack(() => offer.see(shown));
    if (news.length > 0) latest = news;
  });

  const news = $derived(latest.filter((change) => offer.theirs.includes(change)));

  const confirm = (seen: TradeTable) => confirmTable(seen, () => table.revision !== seen.revision);

  $effect(() => {
    if (table.i_confirmed) offer.clearMarks();
  });
</script>

<Desk
  partner={peer}
  picks={offer.picks}
  known={[...table.give, ...table.want]}
  changes={offer.theirs}
  risks={table.risks}
  onedit={(edit) => offer.edit(edit).catch(report)}
>
  <div class="stack small" role="status">
    <p class={["news", news.length > 0 || table.note ? "changed" : "muted"]}>
      {news.length > 0 ? t.changed(table.peer.name, news) : (table.note ?? t.hint)}
    </p>
    {#if table.they_confirmed}<Badge tone="good" icon="check">{t.confirmed}</Badge>
    {:else}<Badge icon="clock">{t.undecided}</Badge>{/if}
  </div>
  <Button
    kind="primary"
    icon="check"
    busy={table.stage === "signing"}
    disabled={table.i_confirmed || !offer.steady || !!table.risks.obstacle || isEmpty(offer.picks)}
    onclick={() => confirm(table)}
  >
    {table.i_confirmed ? t.youConfirmed : t.confirm}
  </Button>
</Desk>

<style>
  div {
    --gap: 4px;
  }
  /* Always two lines high, so that news moves nothing under the pointer. */
  .news {
    height: 2.7em;
    overflow: hidden;
    line-height: 1.35;
  }
  .changed {
    color: var(--warn);
    font-weight: 700;
  }
</style>
