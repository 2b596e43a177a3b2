<script lang="ts">
  import type { DrawProof, SlotOdds } from "../api";
  import Dialog from "../components/Dialog.svelte";
  import Warnings from "../components/Warnings.svelte";
  import { boosters } from "../strings/boosters";
  import FairDraw from "./FairDraw.svelte";
  import Odds from "./Odds.svelte";

  const { proof, slots }: { proof: DrawProof; slots: SlotOdds[] } = $props();
</script>

<Dialog screen="draw-proof" title={boosters.proof.title} width={560}>
  <Warnings warnings={proof.warnings} />
  <FairDraw {proof} />
  {#if slots.length > 0}<Odds {slots} />{/if}
</Dialog>
