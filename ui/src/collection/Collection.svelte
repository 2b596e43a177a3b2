<script lang="ts">
  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import { saveFile } from "../app/departures";
  import { go } from "../app/route.svelte";
  import Marked from "../club/market/Marked.svelte";
  import { myMarks } from "../club/market/marks.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Meter from "../components/Meter.svelte";
  import Page from "../components/Page.svelte";
  import { collection as t } from "../strings/collection";
  import { common } from "../strings/common";
  import Binder from "./Binder.svelte";
  import Share from "./Share.svelte";
  import { setTitle } from "./traits";

  const mine = query(() => call("collection", { owner: null }));
  const marks = myMarks();
  const total = $derived(mine.value?.stacks.reduce((sum, stack) => sum + stack.copies.length, 0) ?? 0);
  const fileName = $derived(t.file(mine.value?.owner.name ?? ""));

  const saveCsv = () => saveFile(fileName, t.csv, (path) => call("save_collection_csv", { path }));
</script>

<Page screen="collection" title={t.title}>
  {#snippet tools()}
    {#if total > 0}
      <strong>{t.total(total)}</strong>
      <Button icon="save" onclick={saveCsv}>{t.saveCsv}</Button>
    {/if}
    <Share />
  {/snippet}
  <Loaded query={mine}>
    {#snippet children(collection)}
      {#if total > 0}
        <ul class="sets row wrap small">
          {#each collection.sets as shown (shown.id)}{const { owned, designs } = $derived(shown)}{const name =
              $derived(setTitle(shown, collection.sets))}
            <li>
              <strong class="clip">{name}</strong>
              <Meter label={t.completionOf(name)} value={owned} max={designs} />
              <span class="muted">{t.completion(owned, designs)}</span>
            </li>
          {/each}
        </ul>
        <Binder {collection} narrowest={165} withMissing>
          {#snippet caption(stack)}
            {const { copies } = $derived(stack)}
            {#if copies.length === 0}<span class="muted">{t.browser.missing}</span>{:else}{common.copies(
                copies.length,
              )}{/if}
            {#if copies.some((copy) => copy.pending)}<Badge tone="warn" icon="clock">
                {t.browser.waiting}
              </Badge>{/if}
            <Marked {marks} {stack} />
          {/snippet}
        </Binder>
      {:else}
        <Empty icon="collection" {...t.none}>
          <Button kind="primary" onclick={() => go({ screen: "boosters" })}>{t.toBoosters}</Button>
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .sets {
    flex: none;
    gap: 2px 28px;
    margin-top: -6px;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, auto) 110px auto;
    align-items: center;
    gap: 10px;
    max-width: 420px;
  }
</style>
