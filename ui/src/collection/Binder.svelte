<!-- @component Cards to look through. Picking one shows it large, and from there the player can leaf to the next. -->
<script lang="ts">
  import type { ComponentProps } from "svelte";

  import Browser from "./Browser.svelte";
  import CardDetail from "./CardDetail.svelte";

  const browser: Omit<ComponentProps<typeof Browser>, "onpick"> = $props();
  let leaves = $state.raw<string[]>([]);
  let place = $state(0);
  const stack = $derived(browser.collection.stacks.find(({ design }) => design === leaves[place]));
  const set = $derived(browser.collection.sets.find(({ id }) => id === stack?.set));
</script>

<Browser
  {...browser}
  onpick={(picked, shown) => ([leaves, place] = [shown.map(({ design }) => design), shown.indexOf(picked)])}
/>
{#if stack && set}<CardDetail
    {stack}
    {set}
    count={leaves.length}
    bind:place
    onclose={() => (leaves = [])}
  />{/if}
