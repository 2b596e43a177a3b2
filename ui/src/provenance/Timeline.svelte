<script lang="ts">
  import type { AuditStep } from "../api";
  import Button from "../components/Button.svelte";
  import Icon from "../components/Icon.svelte";
  import Who from "../components/Who.svelte";
  import { when } from "../strings/common";
  import { provenance as t } from "../strings/provenance";
  import Status, { MARKS } from "../trades/Status.svelte";

  const PAGE = 40;

  const { history }: { history: AuditStep[] } = $props();
  let listed = $state(PAGE);
  const hidden = $derived(Math.max(0, history.length - listed));
</script>

{#if hidden > 0}<Button size="small" onclick={() => (listed += PAGE)}>{t.earlier(hidden)}</Button>{/if}
<ol>
  {#each history.slice(hidden) as { id, kind, from, to, status, time, text } (id)}
    {const { tone, icon } = $derived(MARKS[status])}
    <li class={status} style:--tone="var(--{tone})" style:--soft="var(--{tone}-soft)">
      <span class="knot"><Icon name={kind === "pack" ? "booster" : icon} size={20} /></span>
      <div class="step grow">
        <div class="row">
          <Who person={from} /><Icon name="next" /><Who person={to} />
          <span class="grow"></span>
          <Status {status} />
        </div>
        <p>{text}</p>
        <p class="muted small">{when(time)}</p>
      </div>
    </li>
  {/each}
</ol>

<style>
  li {
    position: relative;
    display: flex;
    gap: 14px;
    padding-bottom: 12px;
  }
  li:not(:last-child)::before {
    content: "";
    position: absolute;
    top: 48px;
    bottom: -6px;
    left: 20px;
    border-left: 3px solid var(--line-strong);
  }
  .knot {
    display: grid;
    flex: none;
    place-items: center;
    width: 42px;
    height: 42px;
    margin-top: 6px;
    border: 3px solid var(--tone);
    border-radius: 50%;
    background: var(--soft);
    color: var(--tone);
  }
  .step {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    padding: 10px 14px;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--surface-raised);
  }
  .rolled-back .step {
    border: 1px dashed var(--bad);
    background: none;
  }
</style>
