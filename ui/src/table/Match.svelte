<!-- @component One table, from its waiting room to its result. -->
<script lang="ts">
  import { onDestroy, onMount, untrack } from "svelte";

  import { call, type MatchView, on } from "../api";
  import { query } from "../api/query.svelte";
  import { Playback } from "./frame/playback.svelte";
  import Room from "./lobby/Room.svelte";
  import SealedDeck from "./lobby/SealedDeck.svelte";
  import Playing from "./Playing.svelte";

  interface Props {
    first: MatchView;
    /** Opens another table like this one. */
    onagain?: () => Promise<unknown>;
    onleave: () => void;
  }

  const { first, onagain, onleave }: Props = $props();
  const { id } = untrack(() => first);
  const playback = new Playback();
  const latest = query(() => call("match_view", { id }), []);
  let known = untrack(() => first);
  const match = $derived((known = latest.value ?? known));

  onMount(() =>
    on("match", (event) => {
      if (event.id !== id) return;
      if (event.kind === "moment") playback.linger(event.table);
      else latest.refresh();
    }),
  );

  // A table that the player has only looked at is not kept waiting for them.
  onDestroy(() => known.stage.kind === "invited" && call("leave_match", { id }));

  async function leave() {
    await call("leave_match", { id });
    onleave();
  }

  async function again() {
    await onagain?.();
    await call("leave_match", { id });
  }
</script>

{#if match.play && match.stage.kind !== "closed"}
  <Playing
    {match}
    play={match.play}
    moment={playback.moment}
    onagain={onagain && again}
    onaside={onleave}
    onleave={leave}
  />
{:else if match.stage.kind === "building"}
  <SealedDeck {match} {...match.stage} onleave={leave} />
{:else}
  <Room {match} onleave={leave} />
{/if}
