<!-- @component Reads a deck list as it is pasted, and says what it understood before anything is saved. -->
<script lang="ts">
  import { call, type DeckReading } from "../api";
  import { chooseFile } from "../api/files";
  import { query } from "../api/query.svelte";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Notice from "../components/Notice.svelte";
  import Switch from "../components/Switch.svelte";
  import Warnings from "../components/Warnings.svelte";
  import { decks } from "../strings/decks";
  import { rowsOf, size, unusedName } from "./rows";
  import { titleOf } from "./sections";
  import Skipped from "./Skipped.svelte";

  const { file = null }: { file?: string | null } = $props();
  const t = decks.import;
  let text = $state("");
  let path = $derived(file);
  const reading = query(async () => {
    if (path) return call("read_deck_file", { path });
    return text.trim() ? call("read_deck_text", { text }) : undefined;
  });
  const read = $derived(reading.value);
  const aside = $derived(size(read?.deck.side ?? []));
  let joined = $state(false);

  function found({ deck }: DeckReading): string {
    const side = joined ? 0 : aside;
    const sections = Object.entries(deck.sections).map(([name, rows]) => t.under(size(rows), titleOf(name)));
    const parts = [t.inDeck(deck.size + aside - side), ...sections, ...(side > 0 ? [t.inSide(side)] : [])];
    return t.found(size(rowsOf(deck)), parts);
  }

  async function save({ draft }: DeckReading) {
    const name = unusedName(draft.name || decks.defaultName, await call("decks"));
    const parts = joined ? { main: [...draft.main, ...draft.side], side: [] } : {};
    const saved = await call("save_deck", { draft: { ...draft, ...parts, name }, replaces: null });
    go({ screen: "decks", deck: saved.name });
  }
</script>

<Dialog screen="import-deck" title={t.title} width={620}>
  <Field label={t.paste} hint={path ?? t.hint}>
    <textarea rows="7" spellcheck="false" bind:value={text} oninput={() => (path = null)}></textarea>
  </Field>
  <div class="stack" role="status">
    {#if reading.error}<Notice tone="bad">{reading.error}</Notice>{/if}
    {#if read}
      {const lacked = $derived(rowsOf(read.deck).filter(({ lacking }) => lacking > 0))}
      <Notice tone={lacked.length > 0 || read.deck.size === 0 ? "warn" : "good"}>
        {found(read)}
        {#if lacked.length > 0}{t.lacks(lacked.map(({ lacking, face }) => t.row(lacking, face.name)))}{/if}
      </Notice>
      {#if aside > 0}<Switch {...t.join} checked={joined} onchange={(on) => (joined = on)} />{/if}
      <Warnings warnings={read.warnings} />
      <Skipped lines={read.skipped} />
    {/if}
  </div>
  {#snippet actions()}
    <Button icon="open" onclick={async () => (path = await chooseFile())}>{t.file}</Button>
    <Button
      kind="primary"
      disabled={!read || rowsOf(read.deck).length === 0}
      onclick={() => read && save(read)}
    >
      {t.action}
    </Button>
  {/snippet}
</Dialog>
