<!-- @component Shows how far the node's long work has come, above every screen and dialog. -->
<script lang="ts">
  import { onMount } from "svelte";

  import { on, type Progress } from "../api";
  import Meter from "../components/Meter.svelte";

  /** A job that failed never reports its end. */
  const SILENCE_MS = 5000;

  let job = $state.raw<Progress>();

  onMount(() => on("progress", (progress) => (job = progress.done < progress.total ? progress : undefined)));
  $effect(() => {
    if (!job) return;
    const timer = setTimeout(() => (job = undefined), SILENCE_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if job}
  <div class="panel stack" popover="manual" {@attach (panel) => panel.showPopover()}>
    <strong class="clip" role="status">{job.label}</strong>
    <Meter label={job.label} value={job.done} max={job.total} />
  </div>
{/if}

<style>
  .panel {
    --gap: 6px;
    inset: auto 14px 14px auto;
    width: 300px;
    padding: 10px 14px 14px;
    color: var(--text);
    pointer-events: none;
  }
</style>
