<script lang="ts">
  import { untrack } from "svelte";

  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import { chooseAndImport } from "../app/arrivals.svelte";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Page from "../components/Page.svelte";
  import { Selection } from "../components/selection.svelte";
  import { common } from "../strings/common";
  import { trades as t } from "../strings/trades";
  import Desk, { type Picks } from "./Desk.svelte";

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
  const chosen = new Selection(() => people.value, ({ key }) => key, untrack(() => to) || undefined);
  const partner = $derived(chosen.id);
  let picks = $state.raw<Picks>({ give: [], want: [] });
  const draft = $derived(
    partner && picks.give.length + picks.want.length > 0 ? { to: partner, ...picks } : undefined,
  );
  const risks = query(async () => draft && call("offer_risks", { draft }));

  function choose(key: string) {
    chosen.choose(key);
    picks = { ...picks, want: [] };
  }

  async function sign() {
    if (draft) go({ screen: "trades", trade: (await call("offer", { draft })).id });
  }
</script>

<Page title={t.newOffer}>
  {#snippet tools()}
    {#if partner}
      <label class="row">
        <strong>{t.offer.partner}</strong>
        <select value={partner} onchange={(event) => choose(event.currentTarget.value)}>
          {#each people.value ?? [] as { key, name, cheater } (key)}<option value={key}>
              {name} · {cheater ? common.cheater : key.slice(0, 6)}
            </option>{/each}
        </select>
      </label>
    {/if}
    <Button onclick={() => go({ screen: "trades" })}>{common.cancel}</Button>
  {/snippet}
  <Loaded query={people}>
    {#if partner}
      <Desk {partner} {picks} risks={risks.value} onchange={(changed) => (picks = changed)}>
        <p class="muted small">{risks.error ?? t.offer.locks}</p>
        <Button kind="primary" disabled={!draft || !!risks.value?.obstacle} onclick={sign}>
          {t.offer.sign}
        </Button>
      </Desk>
    {:else}
      <Empty icon="friends" {...t.offer.nobody}>
        <Button kind="primary" onclick={() => go({ screen: "friends" })}>{t.findFriend}</Button>
        <Button icon="open" onclick={chooseAndImport}>{t.openFile}</Button>
      </Empty>
    {/if}
  </Loaded>
</Page>

<style>
  select {
    max-width: 300px;
  }
</style>
