<!-- @component A new passphrase for the home that is here, or that home again, from its recovery sheet. -->
<script lang="ts">
  import { asApiError, gate } from "../api";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import Notice from "../components/Notice.svelte";
  import { common } from "../strings/common";
  import { recovery } from "../strings/recovery";
  import { welcome } from "../strings/welcome";
  import FileChoice from "./FileChoice.svelte";

  let {
    exists,
    backup = $bindable(),
    ondone,
  }: { exists: boolean; backup: string | null; ondone: () => void } = $props();
  const t = welcome.sheet;
  let [text, passphrase, again] = $state(["", "", ""]);
  let file = $state<string | null>(null);
  const sheet = $derived(file ? { file } : { text });
  /** Why the home here would have to be set aside. It counts only for the sheet that it was said of. */
  let refusal = $state.raw<{ sheet: object; why: string }>();
  const obstacle = $derived(refusal?.sheet === sheet ? refusal.why : undefined);
  const setsAside = $derived(exists && (!!obstacle || !!backup));

  async function recover() {
    if (passphrase !== again) throw common.passphrasesDiffer;
    const given = sheet;
    await gate.recover(given, backup, passphrase, setsAside).then(ondone, (error) => {
      const { kind, message } = asApiError(error);
      if (kind !== "needs-consent") throw error;
      refusal = { sheet: given, why: message };
    });
  }
</script>

<Form screen="use-sheet" action={setsAside ? t.setAside : t.action} onsubmit={recover}>
  {#if !file}
    <Field label={t.lines}>
      <textarea rows="8" required spellcheck="false" placeholder={t.example} bind:value={text}></textarea>
    </Field>
  {/if}
  <div class="files">
    <div class="stack"><FileChoice label={t.choose} kind={recovery.sheet.kind} bind:path={file} /></div>
    <div class="stack"><FileChoice label={t.backup} kind={common.backup} bind:path={backup} /></div>
    <Field label={t.passphrase}><input type="password" required bind:value={passphrase} /></Field>
    <Field label={t.again}><input type="password" required bind:value={again} /></Field>
  </div>
  {#if setsAside}<Notice tone="warn">{obstacle} {welcome.restore.setsAside}</Notice>{/if}
</Form>

<style>
  textarea {
    font: 0.9rem/1.25 var(--font-code);
  }
  .files {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
  }
</style>
