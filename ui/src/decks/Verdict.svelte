<script lang="ts">
  import Notice from "../components/Notice.svelte";
  import { decks } from "../strings/decks";

  const SHOWN = 2;

  const { faults }: { faults: string[] } = $props();
</script>

<div class="small" role="status">
  {#if faults.length === 0}
    <Notice tone="good">{decks.editor.legal}</Notice>
  {:else}
    <Notice tone="warn">
      {#each faults.slice(0, SHOWN) as fault, place (place)}<p>{fault}</p>{/each}
      {#if faults.length > SHOWN}<p>{decks.editor.moreFaults(faults.length - SHOWN)}</p>{/if}
    </Notice>
  {/if}
</div>
