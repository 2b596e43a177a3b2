<!-- @component Stands where there is nothing to show yet. Its children are the buttons that change that. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import Icon, { type IconName } from "./Icon.svelte";

  const { icon, title, text, children }: { icon: IconName; title: string; text: string; children?: Snippet } =
    $props();
</script>

<div class="empty stack">
  <span class="emblem"><Icon name={icon} size={32} /></span>
  <h2>{title}</h2>
  <p class="muted">{text}</p>
  {#if children}<div class="row wrap">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    align-items: center;
    max-width: 480px;
    margin: auto;
    padding: 20px;
    text-align: center;
  }
  .row {
    justify-content: center;
  }
  .emblem {
    display: grid;
    place-items: center;
    width: 72px;
    height: 72px;
    border: 4px double var(--accent);
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
