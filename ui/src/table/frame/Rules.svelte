<script lang="ts">
  import type { GameInfo } from "../../api";
  import { preferences } from "../../app/preferences.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Switch from "../../components/Switch.svelte";
  import { table } from "../../strings/table";
  import Markdown from "./Markdown.svelte";

  const { game }: { game: GameInfo } = $props();
  const t = table.help;
</script>

<Dialog title={t.title(game.name)} width={760}>
  <Markdown source={game.rules || t.none} />
  <div class="controls stack">
    <p class="muted">{t.controls}</p>
    <Switch
      {...t.confirm}
      checked={preferences.confirmMoves}
      onchange={(wanted) => (preferences.confirmMoves = wanted)}
    />
  </div>
</Dialog>

<style>
  .controls {
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
</style>
