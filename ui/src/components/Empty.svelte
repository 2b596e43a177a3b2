<!-- @component Stands where there is nothing to show yet. Its children are the buttons that change that. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import Card from "../card/Card.svelte";
  import Icon, { type IconName } from "./Icon.svelte";

  const { icon, title, text, children }: { icon: IconName; title: string; text: string; children?: Snippet } =
    $props();
</script>

<div class="empty stack">
  <div class="crest" aria-hidden="true">
    {#each [-1, 1] as side (side)}<span class="back" style:--side={side}><Card /></span>{/each}<span
      class="emblem night"
    >
      <Icon name={icon} size={32} />
    </span>
  </div>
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
  h2 {
    font-size: 1.4rem;
  }
  .crest {
    display: grid;
    place-items: center;
    margin-bottom: 10px;
  }
  .crest > * {
    grid-area: 1 / 1;
  }
  .back {
    width: clamp(70px, 12vh, 110px);
    translate: calc(var(--side) * 42%) 0;
    rotate: calc(var(--side) * 14deg);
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
    position: relative;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: var(--accent);
  }
</style>
