<!-- @component One other player: what can be done with them, and the conversation. -->
<script lang="ts">
  import { call, type Peer } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import { toast } from "../app/feedback.svelte";
  import { confirmCall } from "../app/questions";
  import { go } from "../app/route.svelte";
  import { session } from "../app/session.svelte";
  import Avatar from "../components/Avatar.svelte";
  import Button from "../components/Button.svelte";
  import NameDialog from "../components/NameDialog.svelte";
  import Notice from "../components/Notice.svelte";
  import { friends as t } from "../strings/friends";
  import Chat from "./Chat.svelte";
  import { presence } from "./presence";

  const { peer: friend }: { peer: Peer } = $props();
  const peer = $derived(friend.key);
  const { nameOf } = session();

  async function sync() {
    const { warning } = await call("connect", { to: peer });
    toast(warning ?? t.connected(friend.name), warning ? "warn" : "good");
  }

  async function tradeLive() {
    await call("open_trade_table", { peer });
    go({ screen: "trades", table: peer });
  }

  function rename({ key, name }: Peer) {
    const onsave = (name: string) => call("save_contact", { peer: key, name });
    openDialog(NameDialog, { title: t.rename, label: t.contactName, name, onsave });
  }

  const block = () => confirmCall(t.sureBlock(nameOf(friend)), "set_blocked", { peer, blocked: true });
</script>

<div class="row">
  <Avatar name={friend.name} key={peer} size={52} />
  <div class="grow">
    <h2 class="clip">{nameOf(friend)}</h2>
    <p class="muted small">{presence(friend)}</p>
    <p class="muted small" title={t.fingerprintHint}>{t.fingerprint(friend.fingerprint)}</p>
  </div>
  {#if friend.blocked}
    <Button onclick={() => call("set_blocked", { peer, blocked: false })}>{t.unblock}</Button>
  {:else}
    {#if friend.contact}
      <Button icon="edit" label={t.rename} onclick={() => rename(friend)} />
      <Button icon="delete" label={t.removeContact} onclick={() => call("remove_contact", { peer })} />
    {:else}
      <Button icon="star" onclick={() => call("save_contact", { peer, name: null })}>{t.addContact}</Button>
    {/if}
    <Button icon="block" label={t.block} onclick={block} />
  {/if}
</div>
{#if friend.cheater}<Notice tone="bad">{t.cheated}</Notice>{/if}
{#if !friend.blocked}
  <div class="row wrap">
    <Button
      kind="primary"
      icon="play"
      onclick={() => go({ screen: "play", intent: { kind: "invite", peer } })}
    >
      {t.play}
    </Button>
    <Button icon="trade" onclick={tradeLive}>{t.trade}</Button>
    <Button icon="sync" onclick={sync}>{friend.route ? t.sync : t.connect}</Button>
    {#if friend.route}<Button kind="quiet" onclick={() => call("disconnect", { peer })}>
        {t.disconnect}
      </Button>
    {:else}<Button kind="quiet" onclick={() => go({ screen: "trades", offerTo: peer })}>
        {t.offer}
      </Button>{/if}
  </div>
  <Chat {peer} />
{/if}
