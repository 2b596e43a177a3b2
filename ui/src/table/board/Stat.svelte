<!-- @component One figure on a seat's plate. When a number changes, the difference floats up from it. -->
<script lang="ts">
  import type { Stat } from "../../api";

  const { stat }: { stat: Stat } = $props();
  const value = $derived(stat.value);
  let earlier = NaN;
  const change = $derived.by(() => {
    const difference = Number(value) - earlier;
    earlier = Number(value);
    return difference || 0;
  });
</script>

<div>
  <dt class="clip">{stat.label}</dt>
  <dd class={{ wordy: value.length > 4 }}>
    <span class="line">{value}</span>
    {#key value}
      {#if change}
        <span class={["change", { loss: change < 0 }]} aria-hidden="true">
          {change > 0 ? "+" : "−"}{Math.abs(change)}
        </span>
      {/if}
    {/key}
  </dd>
</div>

<style>
  div {
    display: flex;
    flex-direction: column-reverse;
    min-width: 0;
    text-align: center;
  }
  dt {
    color: var(--text-muted);
    font-size: 0.68rem;
    line-height: 1.15;
  }
  dd {
    position: relative;
    font-size: 1rem;
    font-weight: 800;
    line-height: 22px;
  }
  div:first-child dd {
    color: var(--accent);
    font-size: 1.45rem;
    font-weight: 900;
  }
  div dd.wordy {
    font-size: 0.8rem;
  }
  .change {
    position: absolute;
    top: 0;
    left: 60%;
    padding: 0 6px;
    border-radius: 11px;
    background: var(--good-soft);
    color: var(--good);
    font-size: 1.1rem;
    visibility: hidden;
    animation: float 1.4s ease-out;
  }
  .loss {
    background: var(--bad-soft);
    color: var(--bad);
  }
  @keyframes float {
    from {
      visibility: visible;
      scale: 1.7;
    }
    70% {
      opacity: 1;
      scale: 1;
    }
    to {
      opacity: 0;
      translate: 0 -22px;
    }
  }
</style>
