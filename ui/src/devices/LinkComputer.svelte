<!-- @component Asks for the passphrase, and shows a code for as long as it is open. -->
<script lang="ts">
  import { onDestroy } from "svelte";

  import { call } from "../api";
  import { polled, query } from "../api/query.svelte";
  import { thisDialog } from "../app/dialogs.svelte";
  import { toast } from "../app/feedback.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import Notice from "../components/Notice.svelte";
  import Ticket from "../components/Ticket.svelte";
  import { devices } from "../strings/devices";

  const POLL_MS = 500;

  const t = devices.link;
  const { close } = thisDialog();
  let passphrase = $state("");
  let code = $state<string>();
  let gone = false;
  const progress = polled(
    query(async () => code && call("link_progress"), []),
    POLL_MS,
  );

  async function show() {
    code = await call("show_link_code", { passphrase });
    if (gone) await call("withdraw_link_code");
  }

  $effect(() => {
    if (progress.value !== "linked") return;
    close();
    setTimeout(() => toast(t.linked));
  });
  onDestroy(() => {
    gone = true;
    void call("withdraw_link_code");
  });
</script>

<Dialog screen="link-computer" title={t.title}>
  {#if !code}
    <Form action={t.show} onsubmit={show}>
      <Field label={t.passphrase} hint={t.passphraseHint}>
        <input type="password" required bind:value={passphrase} />
      </Field>
    </Form>
  {:else if progress.value === "void"}<Notice tone="bad">{t.void}</Notice>
  {:else if progress.value === "copying" || progress.value === "linked"}<Notice>{t.copying}</Notice>
  {:else}
    <p>{t.steps}</p>
    <Ticket ticket={code} />
    <p class="muted small">{t.note}</p>
  {/if}
</Dialog>
