<script lang="ts">
  import { call, type DeckExportFormat } from "../api";
  import { query } from "../api/query.svelte";
  import { copy, saveFile } from "../app/departures";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import { common } from "../strings/common";
  import { decks } from "../strings/decks";

  const { name }: { name: string } = $props();
  const t = decks.editor;
  const text = query(() => call("export_deck", { name, format: "text" }), []);

  function saveAs(format: DeckExportFormat) {
    return saveFile(name, t.formats[format], (path) => call("save_deck_file", { name, format, path }));
  }
</script>

<Dialog screen="export-deck" title={t.export} width={560}>
  <textarea readonly rows="12" aria-label={t.main} value={text.error ?? text.value}></textarea>
  {#snippet actions()}
    <Button onclick={() => saveAs("cod")}>{t.saveCod}</Button>
    <Button onclick={() => saveAs("text")}>{t.saveText}</Button>
    <Button kind="primary" icon="copy" onclick={() => copy(text.value ?? "")}>{common.copy}</Button>
  {/snippet}
</Dialog>
