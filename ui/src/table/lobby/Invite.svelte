<!-- @component How a host fills the seats: a ticket, and the friends who can be asked directly. -->
<script lang="ts">
  import { call, type Peer } from "../../api";
  import { toast } from "../../app/feedback.svelte";
  import { session } from "../../app/session.svelte";
  import Avatar from "../../components/Avatar.svelte";
  import Button from "../../components/Button.svelte";
  import Ticket from "../../components/Ticket.svelte";
  import { play } from "../../strings/play";

  const { id, ticket, seated }: { id: string; ticket: string; seated: string[] } = $props();
  const t = play.room;
  const { online, nameOf } = session();
  const isAtHand = (peer: Peer) =>
    !peer.blocked && (peer.route !== null || peer.nearby || (peer.contact && peer.in_lobby));
  const friends = $derived(
    online.value?.peers.filter((peer) => isAtHand(peer) && !seated.includes(peer.key)) ?? [],
  );

  async function invite({ key, name }: Peer) {
    await call("invite_to_table", { id, peer: key });
    toast(t.invited(name));
  }
</script>

<h2>{t.ticket}</h2>
<Ticket {ticket} />
<p class="muted small">{t.ticketHint}</p>
{#each friends as friend (friend.key)}
  <div class="tile">
    <Avatar name={friend.name} key={friend.key} size={30} />
    <strong class="grow clip"><bdi>{nameOf(friend)}</bdi></strong>
    <Button size="small" label={t.inviteFriend(friend.name)} onclick={() => invite(friend)}>
      {t.invite}
    </Button>
  </div>
{/each}
