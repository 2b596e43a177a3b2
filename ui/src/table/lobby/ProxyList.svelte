<!-- @component Reads a pasted deck list against a table's set, and says what it understood. -->
<script lang="ts">
  import { call, type DeckRule, type ProxyTable } from "../../api";
  import { query } from "../../api/query.svelte";
  import { thisDialog } from "../../app/dialogs.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Notice from "../../components/Notice.svelte";
  import Skipped from "../../decks/Skipped.svelte";
  import { placesOf } from "../../decks/sections";
  import { decks } from "../../strings/decks";
  import { proxies } from "../../strings/proxies";
  import { allOf, partsOf, type Proxies, sizeOf } from "./proxies";

  const { table, rule, onread }: { table: ProxyTable; rule: DeckRule; onread: (deck: Proxies) => void } =
    $props();
  const t = decks.import;
  const { close } = thisDialog();
  let text = $state("");
  const reading = query(async () => (text.trim() ? call("read_proxy_list", { table, text }) : undefined), []);
  const deck = $derived({ cards: reading.value?.main ?? [], sections: reading.value?.sections ?? {} });
  const size = $derived(sizeOf(allOf(deck)));
  const found = $derived(
    partsOf(deck).map(([section, cards]) => ({
      label: placesOf(rule).find(({ name }) => name === section)?.label ?? section,
      cards: sizeOf(cards),
    })),
  );

  function use() {
    onread(deck);
    close();
  }
</script>

<Dialog screen="proxy-list" title={proxies.list.title} width={620}>
  <Field label={t.paste} hint={t.hint}>
    <textarea rows="7" spellcheck="false" bind:value={text}></textarea>
  </Field>
  <div class="stack" role="status">
    {#if reading.error}<Notice tone="bad">{reading.error}</Notice>{/if}
    {#if reading.value}
      <Notice tone={size > 0 ? "good" : "warn"}>
        {proxies.list.found(size, found)}
        {#if reading.value.aside > 0}{proxies.list.aside(reading.value.aside)}{/if}
      </Notice>
      <Skipped lines={reading.value.skipped} />
    {/if}
  </div>
  {#snippet actions()}
    <Button kind="primary" disabled={size === 0} onclick={use}>{proxies.list.action}</Button>
  {/snippet}
</Dialog>
