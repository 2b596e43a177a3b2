<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import Notice from "../components/Notice.svelte";
  import { decks } from "../strings/decks";

  const { faults }: { faults: string[] } = $props();
</script>

<Dialog screen="faults" title={decks.editor.faults}>
  {#each faults as fault, place (place)}<Notice tone="warn">{fault}</Notice>{/each}
</Dialog>
