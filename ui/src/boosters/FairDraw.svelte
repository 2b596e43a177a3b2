<script lang="ts">
  import type { DrawProof } from "../api";
  import Notice from "../components/Notice.svelte";
  import { boosters } from "../strings/boosters";

  const { proof }: { proof: DrawProof } = $props();
  const t = boosters.proof;
  const fields = ["pack", "set_record", "draw_key", "proof"] as const;
</script>

<Notice tone={proof.warnings.length > 0 ? "info" : "good"}>{t.verdict}</Notice>
<p>
  {#if proof.starter !== null}{t.fixed}{:else if proof.opened_by.me}{t.how}
  {:else}{t.theirs(proof.opened_by.name)}{/if}
</p>
<details>
  <summary>{t.details}</summary>
  <dl>
    {#each fields as field (field)}
      <dt class="eyebrow">{t.fields[field]}</dt>
      <dd><code>{proof[field]}</code></dd>
    {/each}
  </dl>
</details>

<style>
  dt {
    margin-top: 10px;
  }
</style>
