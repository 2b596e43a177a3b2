<script lang="ts">
  import { call } from "../api";
  import { thisDialog } from "../app/dialogs.svelte";
  import { toast } from "../app/feedback.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { common } from "../strings/common";
  import { settings } from "../strings/settings";

  const { close } = thisDialog();
  const t = settings.safety;
  let [old, fresh, again] = $state(["", "", ""]);

  async function change() {
    if (fresh !== again) throw common.passphrasesDiffer;
    await call("change_passphrase", { old, new: fresh });
    toast(t.changed);
    close();
  }
</script>

<Dialog screen="passphrase" title={t.passphrase}>
  <Form action={t.passphrase} onsubmit={change}>
    <Field label={t.old}><input type="password" required bind:value={old} /></Field>
    <Field label={t.fresh}><input type="password" required bind:value={fresh} /></Field>
    <Field label={t.again}><input type="password" required bind:value={again} /></Field>
  </Form>
</Dialog>
