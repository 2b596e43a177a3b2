<script lang="ts">
  import { call, type DeckExportFormat } from "../api";
  import { query } from "../api/query.svelte";
  import { copy, saveFile } from "../app/departures";
  import { confirm } from "../app/feedback.svelte";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import NameDialog from "../components/NameDialog.svelte";
  import { common } from "../strings/common";
  import { decks } from "../strings/decks";

  /** `saved` settles once the builder's last change is on disk. */
  const { name, saved }: { name: string; saved: () => Promise<unknown> } = $props();
  const t = decks.editor;
  let dialog = $state<"rename" | "export">();
  const text = query(
    async () =>
      dialog === "export" ? saved().then(() => call("export_deck", { name, format: "text" })) : "",
    [],
  );

  async function rename(new_name: string) {
    await saved();
    await call("rename_deck", { name, new_name });
    go({ screen: "decks", deck: new_name.trim() });
  }

  async function remove() {
    if (!(await confirm(t.sureRemove(name)))) return;
    await saved();
    await call("delete_deck", { name });
    go({ screen: "decks" });
  }

  function saveAs(format: DeckExportFormat) {
    return saveFile(name, t.formats[format], (path) =>
      saved().then(() => call("save_deck_file", { name, format, path })),
    );
  }
</script>

<Button icon="edit" label={t.rename} onclick={() => (dialog = "rename")} />
<Button icon="delete" label={t.remove} onclick={remove} />
<Button icon="save" onclick={() => (dialog = "export")}>{t.export}</Button>
<Button icon="back" onclick={() => saved().then(() => go({ screen: "decks" }))}>{t.back}</Button>

{#if dialog === "rename"}
  <NameDialog title={t.rename} label={t.name} {name} onsave={rename} onclose={() => (dialog = undefined)} />
{:else if dialog === "export"}
  <Dialog title={t.export} width={560} onclose={() => (dialog = undefined)}>
    <textarea readonly rows="12" aria-label={t.main} value={text.error ?? text.value}></textarea>
    {#snippet actions()}
      <Button onclick={() => saveAs("cod")}>{t.saveCod}</Button>
      <Button onclick={() => saveAs("text")}>{t.saveText}</Button>
      <Button kind="primary" icon="copy" onclick={() => copy(text.value ?? "")}>{common.copy}</Button>
    {/snippet}
  </Dialog>
{/if}
