<script lang="ts">
  import Dialog from "./Dialog.svelte";
  import Ticket from "./Ticket.svelte";

  const { title, lead, ticket, note }: { title: string; lead?: string; ticket: string; note: string } =
    $props();
</script>

<Dialog screen="ticket" {title}>
  {#if lead}<p>{lead}</p>{/if}
  <Ticket {ticket} />
  <p class="muted small">{note}</p>
</Dialog>
