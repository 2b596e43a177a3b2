<!-- @component Two columns of panels that scroll together. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { left, right }: { left: Snippet; right: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (panels of text alone must scroll by keyboard) -->
<div class="columns scroll" tabindex="0">
  <div class="stack">{@render left()}</div>
  <div class="stack">{@render right()}</div>
</div>

<style>
  .columns {
    display: grid;
    flex: 1;
    grid-template-columns: 1fr 1fr;
    align-items: start;
    gap: 14px;
    margin: 0 calc(-1 * var(--gutter)) -16px;
    padding: 0 var(--gutter) 24px;
  }
</style>
