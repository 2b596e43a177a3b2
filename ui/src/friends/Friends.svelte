<script lang="ts">
  import { call } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import { toast } from "../app/feedback.svelte";
  import { session } from "../app/session.svelte";
  import Avatar from "../components/Avatar.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import Icon from "../components/Icon.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Notice from "../components/Notice.svelte";
  import Page from "../components/Page.svelte";
  import { Selection } from "../components/selection.svelte";
  import TicketDialog from "../components/TicketDialog.svelte";
  import { friends as t } from "../strings/friends";
  import Chat from "./Chat.svelte";
  import Finding from "./Finding.svelte";
  import Friend from "./Friend.svelte";
  import { everyone, presence } from "./presence";
  import { unread } from "./unread";

  const LOBBY = "lobby" as const;

  const { online, nameOf } = session();
  let ticket = $state("");
  const rows = $derived(
    online.value && [...(online.value.in_lobby ? [LOBBY] : []), ...everyone(online.value)],
  );
  const chosen = new Selection(
    () => rows,
    (row) => (row === LOBBY ? LOBBY : row.key),
  );
  /** Someone who has left the list is still the one that the player is looking at. */
  const peer = $derived.by(() => {
    const { row } = chosen;
    if (!row || row === LOBBY) return undefined;
    return rows?.includes(row)
      ? row
      : { ...row, route: null, nearby: false, in_lobby: false, contact: false, blocked: false };
  });

  async function connect() {
    const { peer, warning } = await call("connect", { to: ticket.trim() });
    ticket = "";
    chosen.choose(peer.key);
    toast(warning ?? t.connected(peer.name), warning ? "warn" : "good");
  }

  async function showTicket() {
    if (!online.value?.ticket) await call("go_online");
    const { ticket, fingerprint } = await call("online_status");
    if (!ticket) return;
    openDialog(TicketDialog, {
      title: t.myTicket,
      lead: t.ticketHint,
      ticket,
      note: t.fingerprint(fingerprint),
    });
  }
</script>

<Page screen="friends" title={t.title}>
  {#snippet tools()}
    {#if online.value?.ticket}
      <Badge tone="good" icon="good">{t.online}</Badge>
      <Button onclick={() => call("go_offline")}>{t.goOffline}</Button>
    {:else}
      <Badge>{online.value?.peers.some(({ route }) => route) ? t.callingOnly : t.offline}</Badge>
      <Button onclick={() => call("go_online")}>{t.goOnline}</Button>
    {/if}
    <Button icon="search" onclick={() => openDialog(Finding, {})}>{t.finding}</Button>
    <Button icon="qr" onclick={showTicket}>{t.myTicket}</Button>
  {/snippet}
  <Loaded query={online}>
    {#snippet children(status)}
      {#each status.problems as problem, place (place)}<Notice tone="warn">{problem}</Notice>{/each}
      <div class="tavern">
        <div class="side stack">
          <div class="panel">
            <Form action={t.connect} onsubmit={connect}>
              <Field label={t.paste}>
                <input required spellcheck="false" placeholder={t.ticketStart} bind:value={ticket} />
              </Field>
            </Form>
          </div>
          <ul class="stack scroll" aria-label={t.people}>
            {#if status.in_lobby}
              <li>
                <button class="tile" aria-current={chosen.id === LOBBY} onclick={() => chosen.choose(LOBBY)}>
                  <Icon name="hub" size={32} />
                  <span class="grow">
                    <strong class="line">{t.lobby}</strong><span class="line muted small">{t.lobbyHint}</span>
                  </span>
                </button>
              </li>
            {/if}
            {#each everyone(status) as other (other.key)}
              <li>
                <button class="tile" aria-current={other === peer} onclick={() => chosen.choose(other.key)}>
                  <Avatar name={other.name} key={other.key} />
                  <span class="grow">
                    <strong class="line">{nameOf(other)}</strong><span class="line muted small">
                      {presence(other)}
                    </span>
                  </span>
                  {#if unread.has(other.key) && !other.blocked}<Badge tone="warn" icon="chat">
                      {t.unread}
                    </Badge>{/if}
                  {#if other.cheater}<Badge tone="bad" icon="bad">{t.cheater}</Badge>{/if}
                  {#if other.contact}<span role="img" aria-label={t.contact} title={t.contact}>
                      <Icon name="star" />
                    </span>{/if}
                </button>
              </li>
            {/each}
          </ul>
        </div>
        <section class="panel stack grow">
          {#if peer}
            {#key peer.key}<Friend {peer} />{/key}
          {:else if chosen.id === LOBBY}
            <h2>{t.lobby}</h2>
            <Chat peer={null} />
          {:else}
            <Empty icon="friends" {...t.none}>
              <Button kind="primary" icon="qr" onclick={showTicket}>
                {status.ticket ? t.myTicket : t.showTicket}
              </Button>
            </Empty>
          {/if}
        </section>
      </div>
    {/snippet}
  </Loaded>
</Page>

<style>
  .tavern {
    display: flex;
    flex: 1;
    gap: 14px;
    min-height: 0;
  }
  .side {
    flex: none;
    width: clamp(290px, 24vw, 360px);
  }
  .side .panel {
    padding: 14px;
  }
  ul {
    --gap: 8px;
  }
</style>
