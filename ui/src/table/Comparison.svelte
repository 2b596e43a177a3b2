<!-- @component What two replays of one match say about each other. -->
<script lang="ts">
  import type { Result } from "../api";
  import Dialog from "../components/Dialog.svelte";
  import Notice from "../components/Notice.svelte";
  import { table } from "../strings/table";

  const { comparison, players }: Result<"compare_replays"> = $props();
  const t = table.replay.comparison;
</script>

<Dialog screen="comparison" title={comparison.kind === "agree" ? t.agree.title : t.twoFaced.title}>
  {#if comparison.kind === "agree"}
    <Notice tone="good">{t.agree.text(...comparison.steps)}</Notice>
  {:else}
    <Notice tone="bad">{t.twoFaced.text(players[comparison.seat] ?? "", comparison.step)}</Notice>
    <p>{t.twoFaced.evidence}</p>
  {/if}
</Dialog>
