<script lang="ts">
  import type { TradeView } from "../api";
  import { chooseAndImport } from "../app/arrivals.svelte";
  import { go } from "../app/route.svelte";
  import { session } from "../app/session.svelte";
  import Avatar from "../components/Avatar.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Page from "../components/Page.svelte";
  import { common } from "../strings/common";
  import { trades as t } from "../strings/trades";
  import EveryonesTrades from "./EveryonesTrades.svelte";
  import LiveTable from "./LiveTable.svelte";
  import NewOffer from "./NewOffer.svelte";
  import { sides } from "./sides";
  import Status from "./Status.svelte";
  import TradeDetail from "./TradeDetail.svelte";

  const PAGE = 50;

  let { trade: chosen, table, offerTo }: { trade?: string; table?: string; offerTo?: string } = $props();
  const { trades, tables } = session();
  const openTables = $derived(
    tables.value?.filter(({ stage }) => stage !== "done" && stage !== "closed") ?? [],
  );
  let listed = $state(PAGE);
  let surveying = $state(false);

  function brief(trade: TradeView) {
    const { mine, theirs } = sides(trade);
    return t.brief(
      mine.gives.map(({ face }) => face.name),
      theirs.gives.map(({ face }) => face.name),
    );
  }
</script>

{#if table}
  <LiveTable peer={table} />
{:else if offerTo !== undefined}
  <NewOffer to={offerTo} />
{:else}
  <Page title={t.title}>
    {#snippet tools()}
      {#each openTables as { peer } (peer.key)}
        <Button icon="trade" onclick={() => go({ screen: "trades", table: peer.key })}>
          {t.live.back(peer.name)}
        </Button>
      {/each}
      <Button kind="quiet" onclick={() => (surveying = true)}>{t.everyone.title}</Button>
      <Button icon="open" onclick={chooseAndImport}>{t.openFile}</Button>
      <Button kind="primary" icon="add" onclick={() => go({ screen: "trades", offerTo: "" })}>
        {t.newOffer}
      </Button>
    {/snippet}
    <Loaded query={trades}>
      {#snippet children(trades)}
        {const shown = $derived(trades.find(({ id }) => id === chosen) ?? trades[0])}
        {#if shown}
          <div class="ledger">
            <ul class="stack scroll" aria-label={t.list}>
              {#each trades.slice(0, listed) as trade (trade.id)}
                {const { person } = $derived(sides(trade).theirs)}
                <li>
                  <button class="tile" aria-current={trade === shown} onclick={() => (chosen = trade.id)}>
                    <Avatar name={person.name} key={person.key} />
                    <span class="grow">
                      <span class="row">
                        <strong class="grow clip">{person.name}</strong>
                        {#if trade.actions.includes("accept")}<Badge tone="warn" icon="bell">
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
            <TradeDetail trade={shown} />
          </div>
        {:else}
          <Empty icon="trade" {...t.none}>
            <Button kind="primary" onclick={() => go({ screen: "friends" })}>{t.findFriend}</Button>
          </Empty>
        {/if}
      {/snippet}
    </Loaded>
  </Page>
  {#if surveying}<EveryonesTrades onclose={() => (surveying = false)} />{/if}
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
