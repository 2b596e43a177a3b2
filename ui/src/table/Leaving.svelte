<!-- @component The two ways out of a match that is under way. -->
<script lang="ts">
  import { thisDialog } from "../app/dialogs.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import { common } from "../strings/common";
  import { referee } from "../strings/referee";
  import { series } from "../strings/series";
  import { table } from "../strings/table";

  interface Props {
    isSeries: boolean;
    isRefereed: boolean;
    onconcede: () => Promise<unknown>;
    onaway: () => unknown;
  }

  const { isSeries, isRefereed, onconcede, onaway }: Props = $props();
  const t = table.leave;
  const { close } = thisDialog();
</script>

<Dialog screen="leaving" title={t.title} width={520}>
  <p>{isRefereed ? referee.leaving : t.text}</p>
  {#snippet actions()}
    <Button kind="quiet" onclick={close}>{common.cancel}</Button>
    <Button kind="danger" icon="flag" onclick={() => onconcede().then(close)}>
      {isSeries ? series.concede.series : t.concede}
    </Button>
    <Button onclick={onaway}>{t.stepAway}</Button>
  {/snippet}
</Dialog>
