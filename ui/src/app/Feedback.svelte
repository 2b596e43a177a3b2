<script lang="ts">
  import { untrack } from "svelte";

  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import { common } from "../strings/common";
  import { dismissErrors, feedback, moveOn } from "./feedback.svelte";
  import { router } from "./route.svelte";
  import Toasts from "./Toasts.svelte";

  const question = $derived(feedback.question);

  $effect(() => {
    void [router.route, router.immersive];
    untrack(dismissErrors);
  });
</script>

<svelte:window onclickcapture={moveOn} />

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
