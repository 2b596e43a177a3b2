<!-- @component The tables that are listed in the club's lobby. -->
<script lang="ts">
  import { openDialog } from "../../app/dialogs.svelte";
  import Button from "../../components/Button.svelte";
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { club } from "../../strings/club";
  import { clubBoard } from "../board";
  import Listed from "./Listed.svelte";
  import NewTable from "./NewTable.svelte";

  const t = club.tables;
  const board = clubBoard();
</script>

<div class="row" data-screen="club-tables">
  <h2 class="grow">{t.title}</h2>
  <Button kind="primary" icon="add" onclick={() => openDialog(NewTable, {})}>{t.open}</Button>
</div>
<Loaded query={board}>
  {#snippet children({ tables })}
    {#if tables.length > 0}
      <ul class="stack scroll" aria-label={t.title}>
        {#each tables as table (table.ticket)}<Listed {table} />{/each}
      </ul>
    {:else}
      <Empty icon="play" {...t.none} />
    {/if}
  {/snippet}
</Loaded>
