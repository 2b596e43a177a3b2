<script lang="ts">
  import type { GameInfo } from "../../api";
  import { preferences } from "../../app/preferences.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Switch from "../../components/Switch.svelte";
  import { floor } from "../../strings/floor";
  import { table } from "../../strings/table";
  import Markdown from "./Markdown.svelte";

  const { game, isOpen = false }: { game: GameInfo; isOpen?: boolean } = $props();
  const t = table.help;
</script>

<Dialog screen="rules" title={t.title(game.name)} width={760}>
  <Markdown source={game.rules || t.none} />
  <div class="controls stack">
    <p class="muted">{isOpen ? floor.controls : t.controls}</p>
    {#if !isOpen}<Switch
        {...t.confirm}
        checked={preferences.confirmMoves}
        onchange={(wanted) => (preferences.confirmMoves = wanted)}
      />{/if}
  </div>
</Dialog>

<style>
  .controls {
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
</style>
