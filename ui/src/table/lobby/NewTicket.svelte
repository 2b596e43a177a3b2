<!-- @component Resumes a match whose host has moved to another address. -->
<script lang="ts">
  import { call, type MatchView } from "../../api";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import { common } from "../../strings/common";
  import { play } from "../../strings/play";

  const { id, onenter, onclose }: { id: string; onenter: (match: MatchView) => void; onclose: () => void } =
    $props();
  const t = play.kept;
  let ticket = $state("");

  async function resume() {
    onenter(await call("resume_match", { id, ticket, bot: null }));
  }
</script>

<Dialog title={t.moved} {onclose}>
  <Form action={t.resume} onsubmit={resume}>
    <Field label={common.ticket} hint={t.movedHint}>
      <input required spellcheck="false" bind:value={ticket} />
    </Field>
  </Form>
</Dialog>
