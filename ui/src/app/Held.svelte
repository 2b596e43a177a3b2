<!-- @component One open dialog, drawn from what it was given when it opened. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { type OpenDialog, setThisDialog } from "./dialogs.svelte";

  const { dialog }: { dialog: OpenDialog } = $props();
  const { content: Content, props: held, moot, close } = setThisDialog(untrack(() => dialog));

  $effect(() => {
    if (moot?.()) untrack(close);
  });
</script>

<Content {...held} />
