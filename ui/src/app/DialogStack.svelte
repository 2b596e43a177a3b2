<script lang="ts">
  import { dialogs } from "./dialogs.svelte";
  import Held from "./Held.svelte";
</script>

{#each dialogs.open as dialog (dialog)}<Held {dialog} />{/each}
