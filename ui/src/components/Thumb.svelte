<!-- @component A card's picture as a small ornament, for a line that names it in words. -->
<script lang="ts">
  import type { Face } from "../api";
  import Art from "../card/Art.svelte";

  const { face, size = 42 }: { face?: Face; size?: number } = $props();
</script>

<span aria-hidden="true" style:width="{size}px" style:height="{size}px">
  {#if face}<Art {face} />{/if}
</span>

<style>
  span {
    position: relative;
    display: block;
    flex: none;
    overflow: hidden;
    border: 1px solid var(--brass-edge);
    border-radius: var(--radius-small);
    background: #16303c;
  }
</style>
