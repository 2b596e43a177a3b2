<script lang="ts">
  import { call } from "../api";
  import { copy } from "../app/departures";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { common } from "../strings/common";
  import { workshop } from "../strings/workshop";

  const { set }: { set: string } = $props();
  const t = workshop.codes;
  let count = $state(10);
  let packs = $state(1);
  let codes = $state<string[]>([]);
</script>

<Dialog screen="codes" title={t.title}>
  <Form
    action={t.make}
    onsubmit={async () => (codes = [...codes, ...(await call("make_codes", { set, count, packs }))])}
  >
    <Field label={t.count}><input type="number" required min="1" max="10000" bind:value={count} /></Field>
    <Field label={t.packs}><input type="number" required min="1" max="36" bind:value={packs} /></Field>
  </Form>
  {#if codes.length > 0}
    <Field label={t.made} hint={t.hint}>
      <textarea readonly rows="8" value={codes.join("\n")} onfocus={(event) => event.currentTarget.select()}
      ></textarea>
    </Field>
    <Button icon="copy" onclick={() => copy(codes.join("\n"))}>{common.copy}</Button>
  {/if}
</Dialog>

<style>
  textarea {
    font-family: var(--font-code);
  }
</style>
