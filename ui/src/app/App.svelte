<script lang="ts">
  import { onMount } from "svelte";

  import { gate, on } from "../api";
  import { query } from "../api/query.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Welcome from "../welcome/Welcome.svelte";
  import { inbox } from "./files.svelte";
  import Hall from "./Hall.svelte";
  import Messages from "./Messages.svelte";
  import { preferences } from "./preferences.svelte";
  import { go } from "./route.svelte";

  const home = query(gate.state, []);

  function enter(returning: boolean) {
    go({ screen: returning ? "collection" : "boosters" });
    home.refresh();
  }

  /** Outside a field, the web view's own menu would offer Back and Reload. */
  function limitMenu(event: MouseEvent) {
    if (!(event.target as Element).matches("input, textarea")) event.preventDefault();
  }

  $effect(() => preferences.apply());
  onMount(() => {
    void gate.listen();
    return on("file-opened", (path) => inbox.push(path));
  });
</script>

<svelte:window oncontextmenu={limitMenu} />

<Loaded query={home}>
  {#snippet children(state)}
    {#if state === "open"}<Hall />{:else}<Welcome exists={state === "locked"} onenter={enter} />{/if}
  {/snippet}
</Loaded>
<Messages />
