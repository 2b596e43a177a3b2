<!-- @component Cards to look through. Picking one shows it large, and from there the player can leaf to the next. -->
<script lang="ts">
  import type { ComponentProps } from "svelte";

  import type { DesignStack } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import Browser from "./Browser.svelte";
  import CardDetail from "./CardDetail.svelte";

  const browser: Omit<ComponentProps<typeof Browser>, "onpick"> = $props();

  function enlarge(picked: DesignStack, shown: DesignStack[]) {
    // The leaves stay as they were, but the copies on each are the present ones.
    const leafAt = (place: number) => {
      const leaf = shown[place] ?? picked;
      const { stacks, sets } = browser.collection;
      const stack = stacks.find(({ design }) => design === leaf.design) ?? { ...leaf, copies: [] };
      return { stack, set: sets.find(({ id }) => id === stack.set) };
    };
    openDialog(CardDetail, { leafAt, first: shown.indexOf(picked), count: shown.length });
  }
</script>

<Browser {...browser} onpick={enlarge} />
