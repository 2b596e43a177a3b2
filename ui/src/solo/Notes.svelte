<!-- @component Beside an enlarged card: why it cannot be played, and what its words mean. -->
<script lang="ts">
  import type { Meaning } from "./glossary";

  const ROOM = 250;

  interface Props {
    reason?: string;
    words: Meaning[];
    /** The enlargement's sides, and the card that it shows, which the notes keep clear of. */
    left: number;
    right: number;
    beside: DOMRect;
  }

  const { reason, words, left, right, beside }: Props = $props();
  const onLeft = $derived(left >= ROOM && (right <= beside.left || right + ROOM > innerWidth));
</script>

<div class={["notes night stack", { "on-left": onLeft }]}>
  {#if reason}<p class="reason">{reason}</p>{/if}
  {#each words as [word, meaning] (word)}<p><strong>{word}</strong> {meaning}</p>{/each}
</div>

<style>
  .notes {
    --gap: 6px;
    position: absolute;
    bottom: 0;
    left: calc(100% + 8px);
    width: 234px;
  }
  .on-left {
    right: calc(100% + 8px);
    left: auto;
  }
  p {
    padding: 6px 10px;
    border: 1px solid var(--brass-edge);
    border-radius: var(--radius-small);
    background: var(--surface);
    box-shadow: 0 4px 14px #000a;
    font-size: 0.82rem;
    line-height: 1.3;
  }
  strong {
    display: block;
    color: var(--accent);
  }
  .reason {
    border-color: var(--warn);
    background: var(--warn-soft);
    font-weight: 800;
  }
</style>
