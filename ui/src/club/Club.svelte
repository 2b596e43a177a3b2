<!-- @component The club: its tables, events and market, and the player's record, with the lobby beside them. -->
<script lang="ts" module>
  /** A narrower window has no room to spare for the lobby until it is asked for. */
  const WIDE = 1400;

  const kept = $state<{ tab?: ClubTab; showsLobby: boolean }>({ showsLobby: innerWidth >= WIDE });
</script>

<script lang="ts">
  import { untrack } from "svelte";

  import type { Hub } from "../api";
  import { openDialog } from "../app/dialogs.svelte";
  import { confirm } from "../app/questions";
  import type { ClubTab } from "../app/route.svelte";
  import { session } from "../app/session.svelte";
  import Button from "../components/Button.svelte";
  import Choice from "../components/Choice.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Notice from "../components/Notice.svelte";
  import Page from "../components/Page.svelte";
  import TicketDialog from "../components/TicketDialog.svelte";
  import Finding from "../friends/Finding.svelte";
  import { club as t } from "../strings/club";
  import { gifts } from "../strings/gifts";
  import Door from "./Door.svelte";
  import Events from "./events/Events.svelte";
  import Give from "./gifts/Give.svelte";
  import Lobby from "./Lobby.svelte";
  import Market from "./market/Market.svelte";
  import { type Club, leaveClub } from "./membership";
  import Record from "./Record.svelte";
  import Tables from "./tables/Tables.svelte";

  const TABS: ClubTab[] = ["tables", "events", "market", "record"];

  const { tab: asked }: { tab?: ClubTab } = $props();
  const { online, nameOf } = session();
  const hub = $derived(online.value?.hub);
  const club = $derived<Club | undefined>(
    hub?.ticket && online.value?.in_lobby ? { ...hub, ticket: hub.ticket } : undefined,
  );
  const others = $derived(online.value?.peers.filter(({ in_lobby, blocked }) => in_lobby && !blocked) ?? []);
  const options = TABS.map((value) => ({ value, label: t.tabs[value] }));

  kept.tab = untrack(() => asked ?? kept.tab);
  const tab = $derived(kept.tab ?? "tables");

  const titleOf = (hub: Hub) => (hub.mine ? t.mine : t.named(nameOf(hub)));
  const leaving = (hub: Hub) => t.leave[hub.mine ? "mine" : "theirs"];

  function invite({ ticket }: Club) {
    openDialog(TicketDialog, { title: t.invite.title, ticket, note: t.invite.lead });
  }
</script>

<Page screen="club" title={hub ? titleOf(hub) : t.title}>
  {#snippet tools()}
    <Choice label={t.parts} {options} bind:value={() => tab, (chosen) => (kept.tab = chosen)} />
    {#if club}
      <Button
        icon="chat"
        aria-expanded={kept.showsLobby}
        onclick={() => (kept.showsLobby = !kept.showsLobby)}
      >
        {t.lobby.open(others.length + 1)}
      </Button>
      <Button icon="qr" label={t.invite.title} onclick={() => invite(club)} />
    {/if}
    {#if hub?.mine}<Button icon="gift" label={gifts.give.title} onclick={() => openDialog(Give, {})} />{/if}
    {#if hub}
      <Button kind="quiet" icon="settings" label={t.settings} onclick={() => openDialog(Finding, {})} />
      <Button
        kind="quiet"
        icon="leave"
        label={leaving(hub).action}
        onclick={() => confirm(leaving(hub), null, leaveClub)}
      />
    {/if}
  {/snippet}
  <Loaded query={online}>
    {#snippet children(status)}
      {#each status.problems as problem, place (place)}<Notice tone="warn">{problem}</Notice>{/each}
      <div class="rooms">
        <section class="stack grow" aria-label={t.tabs[tab]}>
          {#if tab === "record"}<Record />
          {:else if tab === "events"}<Events atClub={!!club} />
          {:else if !club}<Door {status} />
          {:else if tab === "tables"}<Tables />
          {:else}<Market />{/if}
        </section>
        {#if club && kept.showsLobby}<Lobby {others} />{/if}
      </div>
    {/snippet}
  </Loaded>
</Page>

<style>
  .rooms {
    display: flex;
    flex: 1;
    gap: 14px;
    min-height: 0;
  }
</style>
