<script lang="ts">
  import { call } from "../api";
  import { saveFile } from "../app/departures";
  import { thisDialog } from "../app/dialogs.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { common } from "../strings/common";
  import { settings } from "../strings/settings";

  const t = settings.safety;
  const { close } = thisDialog();
  let passphrase = $state("");

  async function backUp() {
    if (await saveFile(t.file, common.backup, (path) => call("backup", { path, passphrase }))) close();
  }
</script>

<Dialog screen="backup" title={t.backup}>
  <Form action={t.chooseWhere} onsubmit={backUp}>
    <Field label={t.old} hint={t.backupHint}>
      <input type="password" required bind:value={passphrase} />
    </Field>
  </Form>
</Dialog>
