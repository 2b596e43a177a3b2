<!-- @component What a card's words mean, beside a card that can be read where it lies. -->
<script lang="ts">
  import type { Meaning } from "./glossary";
  import Notes from "./Notes.svelte";

  const { words, beside }: { words: Meaning[]; beside: DOMRect } = $props();
</script>

<div
  class="keywords"
  aria-hidden="true"
  style:left="{beside.left}px"
  style:top="{Math.min(beside.bottom, innerHeight - 8)}px"
  style:width="{beside.width}px"
>
  <Notes {words} left={beside.left} right={beside.right} {beside} />
</div>

<style>
  .keywords {
    position: fixed;
    z-index: 5000;
    pointer-events: none;
  }
</style>
