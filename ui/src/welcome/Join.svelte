<!-- @component Makes this computer one more of a player who has another. -->
<script lang="ts">
  import { gate } from "../api";
  import { toast } from "../app/feedback.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { welcome } from "../strings/welcome";

  const t = welcome.join;
  const { ondone }: { ondone: () => void } = $props();
  let [code, passphrase] = $state(["", ""]);

  async function join() {
    const setback = await gate.join(code, passphrase);
    ondone();
    if (setback) toast(t.setback(setback), "bad");
  }
</script>

<Form screen="join-computer" action={t.action} onsubmit={join}>
  <Field label={t.code} hint={t.codeHint}><input required spellcheck="false" bind:value={code} /></Field>
  <Field label={welcome.passphrase} hint={t.passphraseHint}>
    <input type="password" required bind:value={passphrase} />
  </Field>
</Form>
