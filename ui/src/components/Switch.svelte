<!-- @component Shows `checked`, and asks `onchange` for the opposite: the owner of the setting has the last word. -->
<script lang="ts">
  import { Flight } from "./flight.svelte";

  const {
    label,
    hint,
    checked,
    onchange,
  }: { label: string; hint?: string; checked: boolean; onchange: (checked: boolean) => unknown } = $props();
  const flight = new Flight();
</script>

<button
  type="button"
  class="row"
  role="switch"
  aria-checked={checked}
  onclick={flight.onclick(() => onchange(!checked))}
>
  <span class="grow">
    <strong>{label}</strong>{#if hint}<span class="hint muted small">{hint}</span>{/if}
  </span>
  <span class="track"></span>
</button>

<style>
  .hint {
    display: block;
  }
  .track {
    flex: none;
    width: 44px;
    height: 24px;
    padding: 3px;
    border: 1px solid var(--line-strong);
    border-radius: 12px;
    background: var(--surface-sunken);
  }
  .track::before {
    content: "";
    display: block;
    width: 16px;
    height: 16px;
    border-radius: 50%;
    background: var(--text-muted);
    transition: margin var(--quick);
  }
  [aria-checked="true"] .track {
    background: var(--brass);
  }
  [aria-checked="true"] .track::before {
    margin-left: 20px;
    background: var(--on-brass);
  }
</style>
