<script lang="ts">
  import { thisDialog } from "../app/dialogs.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { club } from "../strings/club";
  import { friends } from "../strings/friends";
  import { joinClub } from "./membership";

  const t = club.join;
  const { close } = thisDialog();
  let ticket = $state("");
</script>

<Dialog screen="join-club" title={t.open}>
  <Form action={t.action} onsubmit={() => joinClub(ticket.trim()).then(close)}>
    <Field label={t.ticket} hint={t.hint}>
      <input
        required
        pattern=".*\S.*"
        spellcheck="false"
        placeholder={friends.ticketStart}
        bind:value={ticket}
      />
    </Field>
  </Form>
</Dialog>
