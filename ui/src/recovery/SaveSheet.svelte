<script lang="ts">
  import { call } from "../api";
  import { saveFile } from "../app/departures";
  import { thisDialog } from "../app/dialogs.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import Notice from "../components/Notice.svelte";
  import { recovery } from "../strings/recovery";
  import { settings } from "../strings/settings";

  const t = recovery.sheet;
  const { close } = thisDialog();
  let passphrase = $state("");

  async function save() {
    if (await saveFile(t.file, t.kind, (path) => call("save_recovery_sheet", { path, passphrase }))) close();
  }
</script>

<Dialog screen="save-sheet" title={t.title}>
  <Notice tone="warn">{t.warning}</Notice>
  <p>{t.steps}</p>
  <Form action={settings.safety.chooseWhere} onsubmit={save}>
    <Field label={settings.safety.old}><input type="password" required bind:value={passphrase} /></Field>
  </Form>
</Dialog>
