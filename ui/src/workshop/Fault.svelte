<script lang="ts">
  import type { RulesProblem } from "../api";
  import Notice from "../components/Notice.svelte";
  import { bench } from "../strings/bench";

  const { problem, scenario }: { problem: RulesProblem; scenario?: string } = $props();
</script>

<Notice tone="bad">
  {#if scenario}<strong class="line">{scenario}</strong>{/if}
  {#if problem.file}<code class="line">{bench.check.place(problem.file, problem.line)}</code>{/if}
  {problem.message}
</Notice>
