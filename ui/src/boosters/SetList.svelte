<!-- @component Every card of a set, before the player owns any. -->
<script lang="ts">
  import { call, type SetView } from "../api";
  import { query } from "../api/query.svelte";
  import { saveBundle } from "../app/departures";
  import Binder from "../collection/Binder.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { common } from "../strings/common";
  import { workshop } from "../strings/workshop";

  const { set }: { set: SetView } = $props();
  const stacks = query(() => call("set_designs", { set: set.id }));
</script>

<Dialog screen="set-list" title={set.name} width={1200}>
  <div class="list">
    <Loaded query={stacks}>
      {#snippet children(stacks)}
        <Binder collection={{ sets: [set], stacks }} shown="all" dim={() => false}>
          {#snippet caption({ copies })}{#if copies.length > 0}{common.copies(copies.length)}{/if}{/snippet}
        </Binder>
      {/snippet}
    </Loaded>
  </div>
  {#snippet tools()}
    <Button
      size="small"
      icon="save"
      onclick={() => saveBundle(set.name, (path) => call("save_set", { set: set.id, path }))}
    >
      {workshop.sets.save}
    </Button>
  {/snippet}
</Dialog>

<style>
  .list {
    display: flex;
    height: calc(100vh - 150px);
  }
</style>
