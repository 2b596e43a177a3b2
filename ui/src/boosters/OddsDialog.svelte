<script lang="ts">
  import type { SlotOdds } from "../api";
  import Dialog from "../components/Dialog.svelte";
  import Warnings from "../components/Warnings.svelte";
  import { boosters } from "../strings/boosters";
  import Odds from "./Odds.svelte";

  const { slots, warnings }: { slots: SlotOdds[]; warnings: string[] } = $props();
</script>

<Dialog screen="odds" title={boosters.odds.title}><Warnings {warnings} /><Odds {slots} /></Dialog>
