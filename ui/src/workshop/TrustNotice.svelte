<script lang="ts">
  import type { Person } from "../api";
  import Button from "../components/Button.svelte";
  import Notice from "../components/Notice.svelte";
  import { workshop } from "../strings/workshop";
  import { askToTrust } from "./trust";

  const { issuer }: { issuer: Person } = $props();
  const t = workshop.issuers;
</script>

{#if !issuer.trusted}
  <Notice tone="warn">
    {t.untrusted(issuer.name)}
    {#snippet actions()}<Button size="small" onclick={() => askToTrust(issuer)}>{t.trust}</Button>{/snippet}
  </Notice>
{/if}
