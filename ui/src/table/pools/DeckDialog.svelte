<!-- @component A pool's builder, over the table that waits for its deck. -->
<script lang="ts">
  import type { PoolView } from "../../api";
  import { thisDialog } from "../../app/dialogs.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { common } from "../../strings/common";
  import Builder from "./Builder.svelte";
  import { titleOf } from "./title";
  import type { Work } from "./work.svelte";

  /** `work` is a function, since a dialog gets a copy of anything else, and this deck is shared. */
  const { pool, work }: { pool: PoolView; work: () => Work } = $props();
  const { close } = thisDialog();
</script>

<Dialog screen="pool-deck" title={titleOf(pool.summary)} width={1400}>
  <div class="bench stack">
    {#if pool.game.deck}<Builder
        game={pool.game.id}
        building={pool.building}
        rule={pool.game.deck}
        work={work()}
      >
        <Button kind="primary" onclick={() => work().saved().then(close)}>{common.done}</Button>
      </Builder>{/if}
  </div>
</Dialog>

<style>
  .bench {
    height: calc(100vh - 140px);
  }
</style>
