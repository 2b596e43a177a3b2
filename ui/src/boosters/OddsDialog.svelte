<script lang="ts">
  import type { SlotOdds } from "../api";
  import Dialog from "../components/Dialog.svelte";
  import { boosters } from "../strings/boosters";
  import Odds from "./Odds.svelte";

  const { slots }: { slots: SlotOdds[] } = $props();
</script>

<Dialog title={boosters.odds.title}><Odds {slots} /></Dialog>
