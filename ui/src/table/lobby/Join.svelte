<script lang="ts">
  import { call, type MatchView } from "../../api";
  import Choice from "../../components/Choice.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import { common } from "../../strings/common";
  import { play } from "../../strings/play";

  const { onenter }: { onenter: (match: MatchView) => void } = $props();
  const t = play.join;
  const roles = (["player", "spectator"] as const).map((value) => ({ value, label: t[value] }));
  let ticket = $state("");
  let role = $state<"player" | "spectator">("player");

  async function join() {
    onenter(await call("join_table", { ticket, watch: role === "spectator" }));
  }
</script>

<Dialog screen="join-table" title={t.title}>
  <Form action={t.action} onsubmit={join}>
    <Field label={common.ticket} hint={t.hint}>
      <input required spellcheck="false" bind:value={ticket} />
    </Field>
    <Choice label={t.as} options={roles} bind:value={role} />
  </Form>
</Dialog>
