<script lang="ts">
  import { openDialog } from "../app/dialogs.svelte";
  import Button from "../components/Button.svelte";
  import Notice from "../components/Notice.svelte";
  import { decks } from "../strings/decks";
  import Faults from "./Faults.svelte";

  const SHOWN = 2;

  const { faults }: { faults: string[] } = $props();
  const all = () => openDialog(Faults, { faults });
</script>

<div class="small" role="status">
  {#if faults.length === 0}
    <Notice tone="good">{decks.editor.legal}</Notice>
  {:else}
    <Notice tone="warn">
      {#each faults.slice(0, SHOWN) as fault, place (place)}<p>{fault}</p>{/each}
      {#if faults.length > SHOWN}<Button kind="quiet" size="small" onclick={all}>
          {decks.editor.moreFaults(faults.length - SHOWN)}
        </Button>{/if}
    </Notice>
  {/if}
</div>
