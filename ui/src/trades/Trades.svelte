<script lang="ts">
  import { untrack } from "svelte";

  import type { TradeView } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import { chooseAndOpen } from "../app/files.svelte";
  import { go } from "../app/route.svelte";
  import { session } from "../app/session.svelte";
  import Share from "../collection/Share.svelte";
  import Avatar from "../components/Avatar.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Page from "../components/Page.svelte";
  import { Selection } from "../components/selection.svelte";
  import { common } from "../strings/common";
  import { trades as t } from "../strings/trades";
  import EveryonesTrades from "./EveryonesTrades.svelte";
  import LiveTable from "./LiveTable.svelte";
  import NewOffer from "./NewOffer.svelte";
  import { names, sides } from "./sides";
  import Status from "./Status.svelte";
  import TradeDetail from "./TradeDetail.svelte";

  const PAGE = 50;

  const { trade: first, table, offerTo }: { trade?: string; table?: string; offerTo?: string } = $props();
  const { trades, tables, nameOf } = session();
  const openTables = $derived(
    tables.value?.filter(({ stage }) => stage !== "done" && stage !== "closed") ?? [],
  );
  const chosen = new Selection(
    () => trades.value,
    ({ id }) => id,
    untrack(() => first),
  );
  const shown = $derived(chosen.row);
  let listed = $state(PAGE);

  function brief(trade: TradeView) {
    const { mine, theirs } = sides(trade);
    return t.brief(names(mine.gives), names(theirs.gives));
  }
</script>

{#if table}
  <LiveTable peer={table} />
{:else if offerTo !== undefined}
  <NewOffer to={offerTo} />
{:else}
  <Page screen="trades" title={t.title}>
    {#snippet tools()}
      {#each openTables as { peer } (peer.key)}
        <Button icon="trade" onclick={() => go({ screen: "trades", table: peer.key })}>
          {t.live.back(nameOf(peer))}
        </Button>
      {/each}
      <Button kind="quiet" onclick={() => openDialog(EveryonesTrades, {})}>{t.everyone.title}</Button>
      <Button icon="open" onclick={chooseAndOpen}>{t.openFile}</Button>
      <Button kind="primary" icon="add" onclick={() => go({ screen: "trades", offerTo: "" })}>
        {t.newOffer}
      </Button>
    {/snippet}
    <Loaded query={trades}>
      {#snippet children(trades)}
        {#if trades.length > 0}
          <div class="ledger">
            <ul class="stack scroll" aria-label={t.list}>
              {#each trades.slice(0, listed) as trade (trade.id)}
                {const { person } = $derived(sides(trade).theirs)}
                <li>
                  <button class="tile" aria-current={trade === shown} onclick={() => chosen.choose(trade.id)}>
                    <Avatar name={person.name} key={person.key} />
                    <span class="grow">
                      <span class="row">
                        <strong class="grow clip">{nameOf(person)}</strong>
                        {#if trade.status === "open" && person.blocked}<Badge tone="bad" icon="block">
                            {common.blocked}
                          </Badge>
                        {:else if trade.actions.includes("accept")}<Badge tone="warn" icon="bell">
                            {t.yourTurn}
                          </Badge>
                        {:else}<Status status={trade.status} />{/if}
                      </span>
                      <span class="line muted small">{brief(trade)}</span>
                    </span>
                  </button>
                </li>
              {/each}
              {#if trades.length > listed}<li>
                  <Button onclick={() => (listed += PAGE)}>{common.more}</Button>
                </li>{/if}
            </ul>
            {#if shown}{#key shown.id}<TradeDetail trade={shown} />{/key}{/if}
          </div>
        {:else}
          <Empty icon="trade" {...t.none}>
            <Button kind="primary" onclick={() => go({ screen: "friends" })}>{t.findFriend}</Button>
            <Share />
          </Empty>
        {/if}
      {/snippet}
    </Loaded>
  </Page>
{/if}

<style>
  .ledger {
    display: flex;
    flex: 1;
    gap: 14px;
    min-height: 0;
  }
  ul {
    --gap: 8px;
    flex: none;
    width: clamp(270px, 24vw, 360px);
  }
</style>
