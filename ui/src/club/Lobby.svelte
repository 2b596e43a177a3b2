<!-- @component Who is at the club, and what they say. -->
<script lang="ts">
  import type { Peer } from "../api";
  import { session } from "../app/session.svelte";
  import Avatar from "../components/Avatar.svelte";
  import Chat from "../friends/Chat.svelte";
  import { club } from "../strings/club";
  import { common } from "../strings/common";

  const MOST_SHOWN = 60;

  const { others }: { others: Peer[] } = $props();
  const t = club.lobby;
  const { me, nameOf } = session();
</script>

<aside class="panel stack" data-screen="club-lobby" aria-label={t.title}>
  <h2>{t.title}</h2>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long list must scroll by keyboard) -->
  <ul class="row wrap scroll small" aria-label={t.present} tabindex="0">
    {#if me.value}
      <li class="row"><Avatar name={me.value.name} key={me.value.key} size={22} />{common.you}</li>
    {/if}
    {#each others.slice(0, MOST_SHOWN) as peer (peer.key)}
      <li class="row">
        <Avatar name={peer.name} key={peer.key} size={22} /><bdi class="clip">{nameOf(peer)}</bdi>
      </li>
    {/each}
    {#if others.length > MOST_SHOWN}<li class="muted">{t.others(others.length - MOST_SHOWN)}</li>{/if}
  </ul>
  <Chat peer={null} />
</aside>

<style>
  aside {
    --gap: 10px;
    flex: none;
    width: clamp(290px, 22vw, 360px);
    padding: 14px;
  }
  ul {
    flex: none;
    gap: 6px 12px;
    max-height: 25%;
  }
  li {
    gap: 5px;
    font-weight: 700;
  }
</style>
