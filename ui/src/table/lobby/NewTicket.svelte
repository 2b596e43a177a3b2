<!-- @component Resumes a match whose host has moved to another address. -->
<script lang="ts">
  import { call, type MatchView } from "../../api";
  import { thisDialog } from "../../app/dialogs.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import { common } from "../../strings/common";
  import { play } from "../../strings/play";

  const { id, onenter }: { id: string; onenter?: (match: MatchView) => void } = $props();
  const t = play.kept;
  const { close } = thisDialog();
  let ticket = $state("");

  async function resume() {
    const match = await call("resume_match", { id, ticket, bot: null });
    close();
    onenter?.(match);
  }
</script>

<Dialog screen="new-ticket" title={t.moved}>
  <Form action={t.resume} onsubmit={resume}>
    <Field label={common.ticket} hint={t.movedHint}>
      <input required spellcheck="false" bind:value={ticket} />
    </Field>
  </Form>
</Dialog>
