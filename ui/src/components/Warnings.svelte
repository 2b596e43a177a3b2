<script lang="ts">
  import Notice from "./Notice.svelte";

  const { warnings = [] }: { warnings?: string[] | undefined } = $props();
</script>

{#if warnings.length > 0}<Notice tone="warn">{warnings.join(" ")}</Notice>{/if}
