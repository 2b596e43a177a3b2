<!-- @component Whether one copy was drawn as its set says. It is asked only for the copies in view. -->
<script lang="ts">
  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import Warnings from "../components/Warnings.svelte";

  const { card }: { card: string } = $props();
  const warnings = query(() => call("card_warnings", { card }));
</script>

{#if warnings.value?.length}<div class="small"><Warnings warnings={warnings.value} /></div>{/if}

<style>
  div {
    width: 100%;
  }
</style>
