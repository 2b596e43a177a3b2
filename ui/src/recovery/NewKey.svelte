<!-- @component Moves every card to a new key, and says which moves are final. -->
<script lang="ts">
  import { onDestroy } from "svelte";

  import { gate, type MovedCards } from "../api";
  import { thisDialog } from "../app/dialogs.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import Notice from "../components/Notice.svelte";
  import { common } from "../strings/common";
  import { recovery } from "../strings/recovery";
  import { settings } from "../strings/settings";

  const { close } = thisDialog();
  const [t, fields] = [recovery.newKey, settings.safety];
  let [old, fresh, again] = $state(["", "", ""]);
  let moved = $state.raw<MovedCards>();
  let attempt: Promise<unknown> | undefined;
  const stolen = $derived(moved?.issuers.filter((from) => from.is_stolen) ?? []);

  async function move() {
    if (fresh !== again) throw common.passphrasesDiffer;
    await (attempt = gate.moveToNewKey(old, fresh).then((result) => (moved = result)));
  }

  /** All that the page knows is of the old home, and a move that failed late has closed that. */
  async function startAfresh() {
    await attempt?.catch(() => undefined);
    if (moved || (await gate.state()) !== "open") location.reload();
  }

  onDestroy(() => void startAfresh());
</script>

<Dialog screen="new-key" title={moved ? t.done : t.title} width={540}>
  {#if moved}
    <table>
      <thead>
        <tr>
          {#each t.columns as column (column)}<th class="eyebrow">{column}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each moved.issuers as { issuer, sealed, waiting } (issuer.key)}
          <tr><td>{issuer.name}</td><td>{sealed.length}</td><td>{waiting.length}</td></tr>
        {/each}
      </tbody>
    </table>
    {#if moved.issuers.some(({ waiting }) => waiting.length > 0)}<Notice tone="warn">{t.sync}</Notice>{/if}
    {#if stolen.length > 0}<p>{t.stolen(stolen.map(({ issuer }) => issuer.name))}</p>{/if}
    <p>{t.next}</p>
    <Button kind="primary" onclick={close}>{common.done}</Button>
  {:else}
    <p>{t.text}</p>
    <Form action={t.action} onsubmit={move}>
      <Field label={fields.old}><input type="password" required bind:value={old} /></Field>
      <Field label={fields.fresh}><input type="password" required bind:value={fresh} /></Field>
      <Field label={fields.again}><input type="password" required bind:value={again} /></Field>
    </Form>
  {/if}
</Dialog>

<style>
  th,
  td {
    padding: 4px 0;
    text-align: right;
    &:first-child {
      text-align: left;
      overflow-wrap: anywhere;
    }
  }
</style>
