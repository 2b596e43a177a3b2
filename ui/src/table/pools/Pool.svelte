<!-- @component One pool's screen. -->
<script lang="ts">
  import { call, type PoolSummary } from "../../api";
  import { query } from "../../api/query.svelte";
  import { confirmCall } from "../../app/questions";
  import Button from "../../components/Button.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Page from "../../components/Page.svelte";
  import { when } from "../../strings/common";
  import { pools as t } from "../../strings/drafts";
  import { table } from "../../strings/table";
  import type { Plans } from "../plans";
  import Builder from "./Builder.svelte";
  import Rivals from "./Rivals.svelte";
  import { titleOf } from "./title";
  import WithDeck from "./WithDeck.svelte";

  interface Props {
    id: string;
    /** Opens a table, and invites these players to it. */
    onopen: (plans: Plans, guests: string[]) => Promise<unknown>;
    onleave: () => void;
  }

  const { id, onopen, onleave }: Props = $props();
  const pool = query(() => call("pool", { id }), []);
  const summary = $derived(pool.value?.summary);

  async function forget(summary: PoolSummary) {
    if (await confirmCall(t.sure(titleOf(summary), when(summary.made)), "delete_pool", { id })) onleave();
  }
</script>

<Page screen="pool" title={summary ? titleOf(summary) : t.title}>
  {#snippet tools()}
    {#if summary}<Button kind="quiet" icon="delete" label={t.delete} onclick={() => forget(summary)} />{/if}
    <Button icon="back" onclick={onleave}>{table.result.done}</Button>
  {/snippet}
  <Loaded query={pool}>
    {#snippet children(pool)}
      <WithDeck {pool}>
        {#snippet children(work)}
          <div class="pool">
            {#if pool.game.deck}<Builder
                game={pool.game.id}
                building={pool.building}
                rule={pool.game.deck}
                {work}
              />{/if}
            <Rivals {pool} {work} {onopen} />
          </div>
        {/snippet}
      </WithDeck>
    {/snippet}
  </Loaded>
</Page>

<style>
  .pool {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(230px, 19vw, 320px);
    gap: 14px;
    min-height: 0;
  }
</style>
