<script lang="ts">
  import { gate } from "../api";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { common } from "../strings/common";
  import { welcome } from "../strings/welcome";
  import FileChoice from "./FileChoice.svelte";

  let {
    exists,
    backup = $bindable(),
    ondone,
  }: { exists: boolean; backup: string | null; ondone: () => void } = $props();
  const t = welcome.restore;
  let passphrase = $state("");

  const restore = () => (backup ? gate.restore(backup, passphrase).then(ondone) : Promise.reject(t.missing));
</script>

{#if exists}<p class="muted small">{t.setsAside}</p>{/if}
<Form screen="restore" action={t.action} onsubmit={restore}>
  <FileChoice label={t.choose} kind={common.backup} bind:path={backup} />
  <Field label={welcome.passphrase} hint={t.passphraseHint}>
    <input type="password" required bind:value={passphrase} />
  </Field>
</Form>
