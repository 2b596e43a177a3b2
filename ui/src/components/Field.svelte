<!-- @component A label, and optionally a hint, around one input, select or text area. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, hint, children }: { label: string; hint?: string; children: Snippet } = $props();
</script>

<label>
  <span class="name">{label}</span>
  {@render children()}
  {#if hint}<span class="muted small">{hint}</span>{/if}
</label>

<style>
  label {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
  }
  .name {
    font-weight: 700;
  }
</style>
