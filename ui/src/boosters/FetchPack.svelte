<!-- @component Asks another home for packs, over the network or by file. -->
<script lang="ts">
  import { call, type SetView } from "../api";
  import { query } from "../api/query.svelte";
  import { saveBundle } from "../app/departures";
  import { thisDialog } from "../app/dialogs.svelte";
  import { presentPacks } from "../app/overlays.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { boosters } from "../strings/boosters";

  const { set, starter }: { set: SetView; starter: string | null } = $props();
  const { close } = thisDialog();
  const t = boosters.fetch;
  const issuers = query(() => call("issuers"), []);
  let ticket = $derived(issuers.value?.find(({ person }) => person.key === set.issuer.key)?.address ?? "");
  let code = $state("");
  let count = $state(1);
  const request = $derived({ set: set.id, starter, code: code.trim() || null });

  async function fetchPacks() {
    const from = ticket.trim() || set.issuer.key;
    presentPacks(await call("open_packs_from", { ...request, from, count }));
    close();
  }

  async function saveRequest() {
    if (await saveBundle(t.file(set.name), (path) => call("save_pack_request", { ...request, path })))
      close();
  }
</script>

<Dialog screen="fetch-pack" title={t.title(set.issuer.name)}>
  <Form action={t.action} onsubmit={fetchPacks}>
    {#if set.needs_code}<Field label={t.code}><input required bind:value={code} /></Field>{/if}
    <Field label={t.from} hint={t.fromHint}><input spellcheck="false" bind:value={ticket} /></Field>
    {#if starter === null && !set.needs_code}
      <Field label={t.count}><input type="number" required min="1" max="36" bind:value={count} /></Field>
    {/if}
  </Form>
  <div class="row">
    <p class="grow muted small">{t.byFile}</p>
    <Button icon="save" onclick={saveRequest}>{t.save}</Button>
  </div>
</Dialog>
