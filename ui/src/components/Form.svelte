<!-- @component Fields and one button. A refusal is shown in place, and what was typed stays. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { asApiError } from "../api";
  import Button from "./Button.svelte";
  import Notice from "./Notice.svelte";

  interface Props {
    /** A form that is a screen of its own has a name, as a `Page` does. */
    screen?: string;
    action: string;
    /** Something that the action needs has not loaded yet. */
    waiting?: boolean;
    onsubmit: () => Promise<unknown>;
    children: Snippet;
  }

  const { screen, action, waiting = false, onsubmit, children }: Props = $props();
  let busy = $state(false);
  let refusal = $state<string>();

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    [busy, refusal] = [true, undefined];
    await onsubmit().catch((error) => (refusal = asApiError(error).message));
    busy = false;
  }
</script>

<form class="stack" data-screen={screen} onsubmit={submit}>
  {@render children()}
  {#if refusal}<Notice tone="bad">{refusal}</Notice>{/if}
  <Button kind="primary" type="submit" disabled={waiting} {busy}>{action}</Button>
</form>
