<!-- @component The members to trade with, beside the player's own listing. -->
<script lang="ts">
  import { call } from "../../api";
  import { polled, query } from "../../api/query.svelte";
  import { go } from "../../app/route.svelte";
  import Button from "../../components/Button.svelte";
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { common } from "../../strings/common";
  import { market as t } from "../../strings/market";
  import Listing from "./Listing.svelte";
  import { myMarks } from "./marks.svelte";
  import Partner from "./Partner.svelte";

  const POLL_MS = 5000;
  const PAGE = 10;

  const marks = myMarks();
  const marked = $derived(
    JSON.stringify([
      marks.all?.wants.map(({ design, count }) => [design, count]),
      marks.all?.spares.map(({ id }) => id),
    ]),
  );
  const market = polled(
    query(() => {
      void marked;
      return call("market_matches");
    }),
    POLL_MS,
  );
  const isUnmarked = $derived(marks.all?.wants.length === 0 && marks.all.spares.length === 0);
  let listed = $state(PAGE);
</script>

<div class="market" data-screen="club-market">
  <div class="stack">
    <div class="row">
      <h2 class="grow">{t.matches}</h2>
      {#if market.value}<p class="muted small">{t.listings(market.value.listings)}</p>{/if}
    </div>
    <Loaded query={market}>
      {#snippet children({ matches })}
        {#if matches.length > 0}
          <ul class="stack scroll" aria-label={t.matches}>
            {#each matches.slice(0, listed) as match (match.member.key)}<Partner
                {match}
                onoffered={market.refresh}
              />{/each}
            {#if matches.length > listed}<li>
                <Button onclick={() => (listed += PAGE)}>{common.more}</Button>
              </li>{/if}
          </ul>
        {:else}
          <Empty icon="trade" {...isUnmarked ? t.unmarked : t.none}>
            <Button kind={isUnmarked ? "primary" : "plain"} onclick={() => go({ screen: "collection" })}>
              {t.toCollection}
            </Button>
          </Empty>
        {/if}
      {/snippet}
    </Loaded>
  </div>
  <Listing {marks} />
</div>

<style>
  .market {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(200px, 28%, 300px);
    gap: 14px;
    min-height: 0;
  }
</style>
