<!-- @component What a player must know about whose rules these are, if anything. -->
<script lang="ts">
  import type { GameInfo } from "../../api";
  import Notice from "../../components/Notice.svelte";
  import { play } from "../../strings/play";

  const { game }: { game: GameInfo } = $props();
  const t = play.origin;

  const whose = $derived.by(() => {
    const { origin } = game;
    if (origin.kind === "unknown") return t.unknown;
    if (origin.kind === "superseded")
      return t.older(origin.publisher.name, origin.revision, origin.newest_revision);
    if (origin.kind === "published" && origin.is_new) return t.newer(origin.publisher.name, origin.revision);
    return undefined;
  });
</script>

{#if whose || game.needs_consent}
  <Notice tone="warn">
    {whose}
    {#if game.needs_consent}{t.unaccepted}{/if}
  </Notice>
{/if}
