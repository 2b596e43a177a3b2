<script lang="ts">
  import type { EventView } from "../../api";
  import Dialog from "../../components/Dialog.svelte";
  import { events } from "../../strings/events";
  import About from "./About.svelte";

  const { event }: { event: EventView } = $props();
</script>

<Dialog screen="about-event" title={events.terms} width={600}><About {event} /></Dialog>
