<!-- @component Draws a query's answer once it is there, and until then the wait or the refusal. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";

  import type { Query } from "../api/query.svelte";
  import { common } from "../strings/common";
  import Button from "./Button.svelte";
  import Icon from "./Icon.svelte";
  import Notice from "./Notice.svelte";

  const { query, children }: { query: Query<T>; children: Snippet<[T]> } = $props();
</script>

{#if query.value !== undefined}
  {@render children(query.value)}
{:else if query.error}
  <Notice tone="bad">
    {query.error}
    {#snippet actions()}<Button size="small" onclick={query.refresh}>{common.retry}</Button>{/snippet}
  </Notice>
{:else}
  <p class="row muted" role="status" aria-busy="true"><Icon name="busy" />{common.loading}</p>
{/if}

<style>
  p {
    margin: auto;
    padding: 24px;
  }
</style>
