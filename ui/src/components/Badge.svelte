<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Tone } from "../app/feedback.svelte";
  import Icon, { type IconName } from "./Icon.svelte";

  const { tone = "info", icon, children }: { tone?: Tone; icon?: IconName; children: Snippet } = $props();
</script>

<span class="badge" style:color="var(--{tone})" style:background="var(--{tone}-soft)">
  {#if icon}<Icon name={icon} size={13} />{/if}
  {@render children()}
</span>

<style>
  .badge {
    font-family: var(--font-body);
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 5px;
    width: fit-content;
    padding: 2px 9px;
    border: 1px solid;
    border-radius: 99px;
    font-size: 0.78rem;
    font-weight: 700;
    white-space: nowrap;
  }
</style>
