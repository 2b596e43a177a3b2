<!-- @component Gives up one game of a series, or all of it. -->
<script lang="ts">
  import { call } from "../../api";
  import { thisDialog } from "../../app/dialogs.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { common } from "../../strings/common";
  import { series } from "../../strings/series";

  interface Props {
    id: string;
    /** The game that is being played, if it can be given up by itself. */
    game?: number;
  }

  const { id, game }: Props = $props();
  const t = series.concede;
  const { close } = thisDialog();
</script>

<Dialog screen="conceding" title={t.title} width={540}>
  <p>{game === undefined ? t.seriesOnly : t.text(game)}</p>
  {#snippet actions()}
    <Button kind="quiet" onclick={close}>{common.cancel}</Button>
    <Button kind="danger" onclick={() => call("concede", { id }).then(close)}>{t.series}</Button>
    {#if game !== undefined}
      <Button icon="flag" onclick={() => call("resign", { id, game }).then(close)}>{t.game(game)}</Button>
    {/if}
  {/snippet}
</Dialog>
