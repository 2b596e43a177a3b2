<!-- @component What the teacher or the opponent says, at the head of the rail. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Face } from "../api";
  import Markdown from "../table/frame/Markdown.svelte";
  import Portrait from "./Portrait.svelte";

  interface Props {
    portrait: Face | null;
    title: string;
    caption: string;
    text: string;
    /** The answer to a wrong move, or a hint. */
    aside?: string;
    children?: Snippet;
  }

  const { portrait, title, caption, text, aside, children }: Props = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a long speech must scroll by keyboard) -->
<section class="speech stack scroll" data-screen="sitting" aria-label={title} tabindex="0">
  <div class="row">
    <Portrait face={portrait} size={40} />
    <div class="grow">
      <strong class="line">{title}</strong><span class="line muted small">{caption}</span>
    </div>
  </div>
  <div class="stack" aria-live="polite">
    {#if aside}{#key aside}<p class="aside">{aside}</p>{/key}{/if}
    {#if text}{#key text}<div class="said"><Markdown source={text} /></div>{/key}{/if}
  </div>
  {@render children?.()}
</section>

<style>
  .speech {
    --gap: 6px;
    flex: 0 1 auto;
    padding: 8px 10px;
    border: 1px solid var(--accent);
    border-radius: var(--radius);
    background: linear-gradient(var(--accent-soft) 0 0) var(--surface);
    font-size: 0.92rem;
    line-height: 1.28;
  }
  .row {
    gap: 8px;
  }
  .said :global(strong) {
    color: var(--accent);
  }
  .said,
  .aside {
    animation: arrive var(--slow) var(--ease);
  }
  .aside {
    padding: 4px 8px;
    border-left: 3px solid var(--warn);
    background: var(--warn-soft);
    font-weight: 700;
  }
  @keyframes arrive {
    from {
      opacity: 0;
      translate: 14px 0;
    }
  }
</style>
