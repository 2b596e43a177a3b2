<script lang="ts">
  import type { CheatProof } from "../api";
  import Notice from "../components/Notice.svelte";
  import { provenance as t } from "../strings/provenance";

  const { proof }: { proof: CheatProof } = $props();
</script>

<Notice tone="bad">
  <p>{proof.text}</p>
  <details class="small">
    <summary>{t.proof}</summary>
    <p>{t.signedBy} <code>{proof.cheater.key}</code></p>
    {#each proof.trades as trade (trade)}<p>{t.offer} <code>{trade}</code></p>{/each}
  </details>
</Notice>
