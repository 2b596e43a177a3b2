<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Tone } from "../app/feedback.svelte";
  import Icon from "./Icon.svelte";

  const {
    tone = "info",
    children,
    actions,
  }: { tone?: Tone; children: Snippet; actions?: Snippet } = $props();
</script>

<div
  class="notice row"
  role={tone === "bad" ? "alert" : undefined}
  style:--tone="var(--{tone})"
  style:background="var(--{tone}-soft)"
>
  <span class="mark"><Icon name={tone} /></span>
  <div class="grow">{@render children()}</div>
  {@render actions?.()}
</div>

<style>
  .notice {
    padding: 9px 12px;
    border: 1px solid var(--tone);
    border-radius: var(--radius-small);
  }
  .mark {
    display: flex;
    color: var(--tone);
  }
</style>
