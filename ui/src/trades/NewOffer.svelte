<script lang="ts" module>
  import { call, type OfferDraft } from "../api";
  import { chooseAndOpen } from "../app/files.svelte";
  import { go } from "../app/route.svelte";
  import Share from "../collection/Share.svelte";
  import { edited, isEmpty, NO_PICKS, type Picks } from "./picks";

  /** The offer that is being built. It is kept while the player looks at other screens. */
  let begun = $state.raw<{ to?: string; picks: Picks; atMarket?: boolean }>({ picks: NO_PICKS });

  /** Shows the desk with these cards on it, for an offer that the club is to hold. */
  export function beginMarketOffer({ to, give, want }: OfferDraft) {
    begun = { to, picks: { give, want }, atMarket: true };
    go({ screen: "trades", offerTo: to });
  }
</script>

<script lang="ts">
  import { untrack } from "svelte";

  import { query } from "../api/query.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Page from "../components/Page.svelte";
  import { Selection } from "../components/selection.svelte";
  import { common } from "../strings/common";
  import { trades as t } from "../strings/trades";
  import Desk from "./Desk.svelte";

  const { to }: { to: string } = $props();
  const people = query(async () => {
    const [everyone, issuers] = await Promise.all([call("people"), call("issuers")]);
    const mine = issuers.filter(({ local }) => local).map(({ person }) => person.key);
    // Issuers come last: most of them hold no cards.
    const issues = (key: string) => Number(issuers.some(({ person }) => person.key === key));
    return everyone
      .filter(({ me, key }) => !me && !mine.includes(key))
      .sort((a, b) => issues(a.key) - issues(b.key));
  });
  const chosen = new Selection(
    () => people.value,
    ({ key }) => key,
    untrack(() => to || begun.to),
  );
  const partner = $derived(chosen.id);
  const picks = $derived(begun.to === partner ? begun.picks : { ...begun.picks, want: [] });
  const atMarket = $derived(begun.to === partner && begun.atMarket);
  const draft = $derived(partner && !isEmpty(picks) ? { to: partner, ...picks } : undefined);
  const judged = query(async () => draft && { draft, risks: await call("offer_risks", { draft }) });
  /** Absent while the risks on the screen are still those of an earlier draft. */
  const consent = $derived(judged.value?.draft === draft ? judged.value?.risks.consent : undefined);

  function finish(trade?: string) {
    begun = { picks: NO_PICKS };
    go({ screen: "trades", trade });
  }

  async function sign() {
    if (draft && consent) finish((await call(atMarket ? "market_offer" : "offer", { draft, consent })).id);
  }
</script>

<Page screen="new-offer" title={t.newOffer}>
  {#snippet tools()}
    {#if partner}
      <label class="row">
        <strong>{t.offer.partner}</strong>
        <select value={partner} onchange={(event) => chosen.choose(event.currentTarget.value)}>
          {#each people.value ?? [] as { key, name, cheater } (key)}<option value={key}>
              {name} · {cheater ? common.cheater : key.slice(0, 6)}
            </option>{/each}
        </select>
      </label>
    {/if}
    <Button onclick={() => finish()}>{common.cancel}</Button>
  {/snippet}
  <Loaded query={people}>
    {#if partner}
      <Desk
        {partner}
        {picks}
        risks={judged.value?.risks}
        onedit={(edit) => (begun = { to: partner, picks: edited(picks, edit), atMarket })}
      >
        <p class="muted small">{judged.error ?? t.offer.locks}</p>
        <Button kind="primary" disabled={!consent || !!judged.value?.risks.obstacle} onclick={sign}>
          {t.offer.sign}
        </Button>
      </Desk>
    {:else}
      <Empty icon="friends" {...t.offer.nobody}>
        <Button kind="primary" onclick={() => go({ screen: "friends" })}>{t.findFriend}</Button>
        <Button icon="open" onclick={chooseAndOpen}>{t.openFile}</Button>
        <Share />
      </Empty>
    {/if}
  </Loaded>
</Page>

<style>
  select {
    max-width: 300px;
  }
</style>
