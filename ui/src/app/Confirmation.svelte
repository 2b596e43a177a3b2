<script lang="ts">
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import { common } from "../strings/common";
  import { thisDialog } from "./dialogs.svelte";
  import type { Question } from "./questions";

  const { title, text, action, danger, onyes }: Omit<Question, "moot"> & { onyes: () => void } = $props();
  const { close } = thisDialog();

  function agree() {
    onyes();
    close();
  }
</script>

<Dialog screen="confirmation" {title}>
  <p>{text}</p>
  {#snippet actions()}
    <Button onclick={close}>{common.cancel}</Button>
    <Button kind={danger ? "danger" : "primary"} onclick={agree}>{action}</Button>
  {/snippet}
</Dialog>
