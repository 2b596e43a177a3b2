<!-- @component The conversation with one peer, or with the lobby. -->
<script lang="ts">
  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import { report } from "../app/feedback.svelte";
  import { session } from "../app/session.svelte";
  import Button from "../components/Button.svelte";
  import { when } from "../strings/common";
  import { friends } from "../strings/friends";
  import { drafts } from "./drafts";
  import { namesAmong } from "./names";
  import { unread } from "./unread";

  const { peer }: { peer: string | null } = $props();
  const t = friends.chat;
  const lines = query(() => call("chat", { with: peer }), ["online"]);
  const newest = $derived(lines.value?.at(-1)?.id);
  const { me, online } = session();

  /** Whoever is still in sight goes by the player's own name for them. */
  const speakers = $derived.by(() => {
    const said = (lines.value ?? []).map(({ from, name }) => ({ key: from, name }));
    return namesAmong([...said, ...(online.value?.peers ?? []), ...(me.value ? [me.value] : [])]);
  });

  function send(event: SubmitEvent) {
    event.preventDefault();
    const [to, text] = [peer, drafts.get(peer) ?? ""];
    drafts.delete(to);
    call("say", { to, text }).catch((error) => {
      if (!drafts.get(to)) drafts.set(to, text);
      report(error);
    });
  }

  $effect(() => {
    if (peer && unread.has(peer)) unread.delete(peer);
  });

  function follow(log: HTMLElement) {
    if (newest !== undefined) log.scrollTop = log.scrollHeight;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a long conversation must scroll by keyboard) -->
<div class="log stack scroll" role="log" aria-label={t.label} tabindex="0" {@attach follow}>
  {#each lines.value ?? [] as { id, from, mine, text, time } (id)}
    <p class={["said", { mine }]} title={when(time)}>
      <strong class="line small"><bdi>{speakers.get(from)}</bdi></strong><bdi>{text}</bdi>
    </p>
  {:else}
    <p class="none muted">{t.none}</p>
  {/each}
</div>
<form class="row" onsubmit={send}>
  <input
    class="grow"
    required
    aria-label={t.message}
    placeholder={t.message}
    bind:value={() => drafts.get(peer) ?? "", (text) => drafts.set(peer, text)}
  />
  <Button type="submit" icon="send">{t.send}</Button>
</form>

<style>
  .log {
    --gap: 6px;
    flex: 1;
    padding: 12px;
    border: 1px solid var(--line);
    background: var(--surface-sunken);
  }
  .said {
    flex: none;
    align-self: flex-start;
    max-width: 75%;
    padding: 5px 12px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 12px 12px 12px 2px;
    background: var(--surface-raised);
  }
  .mine {
    align-self: flex-end;
    border-radius: 12px 12px 2px;
    background: var(--info-soft);
  }
  strong {
    color: var(--accent);
  }
  .none {
    margin: auto;
  }
</style>
