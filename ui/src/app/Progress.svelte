<!-- @component Shows how far the node's long work has come. -->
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
  <div class="panel stack">
    <strong class="clip">{job.label}</strong>
    <Meter label={job.label} value={job.done} max={job.total} />
  </div>
{/if}

<style>
  .panel {
    --gap: 6px;
    position: fixed;
    inset: auto 14px 14px auto;
    width: 300px;
    padding: 10px 14px 14px;
    color: var(--text);
    font-size: 0.94rem;
  }
</style>
