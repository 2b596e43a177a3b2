<script lang="ts">
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import { common } from "../strings/common";
  import { feedback } from "./feedback.svelte";
  import Toasts from "./Toasts.svelte";

  const question = $derived(feedback.question);
</script>

<Toasts />

{#if question}
  <Dialog title={question.title} onclose={() => question?.answer(false)}>
    <p>{question.text}</p>
    {#snippet actions()}
      <Button onclick={() => question.answer(false)}>{common.cancel}</Button>
      <Button kind={question.danger ? "danger" : "primary"} onclick={() => question.answer(true)}>
        {question.action}
      </Button>
    {/snippet}
  </Dialog>
{/if}
