<script lang="ts">
  import { call } from "../../api";
  import { go } from "../../app/route.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import { events } from "../../strings/events";

  const t = events.ticket;
  let ticket = $state("");

  async function follow() {
    const { summary } = await call("follow_event", { ticket: ticket.trim() });
    go({ screen: "club", event: summary.id });
  }
</script>

<Dialog screen="event-ticket" title={t.open}>
  <Form action={t.action} onsubmit={follow}>
    <Field label={t.title} hint={t.hint}><input required spellcheck="false" bind:value={ticket} /></Field>
  </Form>
</Dialog>
