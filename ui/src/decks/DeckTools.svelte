<script lang="ts">
  import { call } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import { confirmCall } from "../app/questions";
  import { go } from "../app/route.svelte";
  import Button from "../components/Button.svelte";
  import NameDialog from "../components/NameDialog.svelte";
  import { decks } from "../strings/decks";
  import ExportDeck from "./ExportDeck.svelte";

  /** `saved` settles once the builder's last change is on disk. */
  const { name, saved }: { name: string; saved: () => Promise<unknown> } = $props();
  const t = decks.editor;

  function rename(name: string) {
    const onsave = async (new_name: string) => {
      await saved();
      await call("rename_deck", { name, new_name });
      go({ screen: "decks", deck: new_name.trim() });
    };
    openDialog(NameDialog, { title: t.rename, label: t.name, name, onsave });
  }

  async function remove(name: string) {
    await saved();
    if (await confirmCall(t.sureRemove(name), "delete_deck", { name })) go({ screen: "decks" });
  }

  async function exportDeck(name: string) {
    await saved();
    openDialog(ExportDeck, { name });
  }
</script>

<Button icon="edit" label={t.rename} onclick={() => rename(name)} />
<Button icon="delete" label={t.remove} onclick={() => remove(name)} />
<Button icon="save" onclick={() => exportDeck(name)}>{t.export}</Button>
<Button icon="back" onclick={() => saved().then(() => go({ screen: "decks" }))}>{t.back}</Button>
