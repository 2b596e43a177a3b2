<!-- @component The two ways out of a draft that is under way. -->
<script lang="ts">
  import { call } from "../../api";
  import { thisDialog } from "../../app/dialogs.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { common } from "../../strings/common";
  import { drafts } from "../../strings/drafts";
  import { referee } from "../../strings/referee";
  import { table } from "../../strings/table";

  const { id, isRefereed, onaway }: { id: string; isRefereed: boolean; onaway: () => unknown } = $props();
  const t = drafts.leave;
  const { close } = thisDialog();
</script>

<Dialog screen="leaving-draft" title={t.title}>
  <p>{isRefereed ? referee.leavingDraft : t.text}</p>
  {#snippet actions()}
    <Button kind="quiet" onclick={close}>{common.cancel}</Button>
    <Button kind="danger" icon="flag" onclick={() => call("concede", { id }).then(close)}>{t.end}</Button>
    <Button onclick={onaway}>{table.leave.stepAway}</Button>
  {/snippet}
</Dialog>
