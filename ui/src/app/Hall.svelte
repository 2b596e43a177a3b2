<!-- @component The unlocked window: the bar, one screen, and whatever lies over it. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";

  import { call, on } from "../api";
  import Boosters from "../boosters/Boosters.svelte";
  import Opening from "../boosters/Opening.svelte";
  import Club from "../club/Club.svelte";
  import Event from "../club/events/Event.svelte";
  import Summons from "../club/events/Summons.svelte";
  import Parcels from "../club/gifts/Parcels.svelte";
  import { heed } from "../club/news";
  import Collection from "../collection/Collection.svelte";
  import Empty from "../components/Empty.svelte";
  import Decks from "../decks/Decks.svelte";
  import Disputed from "../devices/Disputed.svelte";
  import Elsewhere from "../devices/Elsewhere.svelte";
  import Friends from "../friends/Friends.svelte";
  import Invitations from "../friends/Invitations.svelte";
  import { hasUnseen, showNotices } from "../notices/show.svelte";
  import Hold from "../recovery/Hold.svelte";
  import Reminder from "../recovery/Reminder.svelte";
  import Settings from "../settings/Settings.svelte";
  import { app as t } from "../strings/app";
  import Play from "../table/Play.svelte";
  import Trades from "../trades/Trades.svelte";
  import Workshop from "../workshop/Workshop.svelte";
  import { mention } from "./arrivals";
  import Bar from "./Bar.svelte";
  import DialogStack from "./DialogStack.svelte";
  import { dialogs } from "./dialogs.svelte";
  import { report } from "./feedback.svelte";
  import { inbox, openFile } from "./files.svelte";
  import { overlays } from "./overlays.svelte";
  import { router } from "./route.svelte";
  import { startSession } from "./session.svelte";

  const { me, notices, devices } = startSession();
  const standing = $derived(devices.value?.standing);
  const route = $derived(router.route);
  const opening = $derived(overlays.openings[0]);
  const unread = $derived(hasUnseen(notices.value));
  let dragging = $state(false);

  onMount(() => on("dragging", (over) => (dragging = over)));
  onMount(() => on("online", mention));
  onMount(() => on("club", (news) => heed(news).catch(report)));
  onMount(() => void call("stay_in_touch").catch(report));
  $effect(() => {
    if (inbox.length > 0) inbox.splice(0).forEach((path) => openFile(path).catch(report));
  });
  $effect(() => {
    // Notices wait their turn, or they would slide under a click that was meant for something else.
    if (unread && !router.immersive && !opening && dialogs.open.length === 0)
      untrack(() => showNotices(notices));
  });
</script>

<div class="hall">
  {#if !router.immersive}
    <Bar />
    {#if standing === "disputed"}<Disputed />
    {:else if me.value?.restored}<Hold />
    {:else if standing === "lacks" && route.screen === "trades"}<Elsewhere />
    {:else if route.screen !== "settings"}<Reminder />{/if}
    <Invitations />
    <Summons />
    <Parcels />
  {/if}
  <main>
    {#key route}
      {#if route.screen === "play"}<Play intent={route.intent} />
      {:else if route.screen === "boosters"}<Boosters set={route.set} />
      {:else if route.screen === "collection"}<Collection />
      {:else if route.screen === "decks"}<Decks deck={route.deck} />
      {:else if route.screen === "trades"}<Trades
          trade={route.trade}
          table={route.table}
          offerTo={route.offerTo}
        />
      {:else if route.screen === "friends"}<Friends />
      {:else if route.screen === "club" && route.event}<Event id={route.event} />
      {:else if route.screen === "club"}<Club tab={route.tab} />
      {:else if route.screen === "workshop"}<Workshop />
      {:else}<Settings />{/if}
    {/key}
  </main>
</div>

{#if opening}{#key opening}<Opening {opening} />{/key}{/if}
<DialogStack />
{#if dragging}<div class="drop night"><Empty icon="open" title={t.drop.title} text={t.drop.text} /></div>{/if}

<style>
  .hall {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  main {
    flex: 1;
    min-height: 0;
  }
  .drop {
    position: fixed;
    inset: 12px;
    z-index: 60;
    display: flex;
    border: 3px dashed var(--accent);
    border-radius: var(--radius);
    background: #0b141cee;
  }
</style>
