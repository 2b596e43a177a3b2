<!-- @component The cloth, with whatever the ruleset puts on it. -->
<script lang="ts">
  import { untrack } from "svelte";

  import type { Face, PlayerView, TableView, ZoneView } from "../../api";
  import { table as t } from "../../strings/table";
  import Blow from "./Blow.svelte";
  import Cards from "./Cards.svelte";
  import Cloth from "./Cloth.svelte";
  import type { Draft } from "./draft.svelte";
  import Grids from "./Grids.svelte";
  import Herald from "./Herald.svelte";
  import { layOut, PICKABLE } from "./layout";
  import Mat from "./Mat.svelte";
  import Menu from "./Menu.svelte";
  import { type Place, placeCards } from "./places";
  import Plate from "./Plate.svelte";
  import Spotlight from "./Spotlight.svelte";
  import { Stage } from "./stage.svelte";
  import type { Tracks } from "./tracking";
  import Tray from "./Tray.svelte";
  import Verdict from "./Verdict.svelte";
  import { faceOf } from "./words";

  interface Props {
    view: TableView;
    tracks: Tracks;
    faces: Face[];
    draft: Draft;
    players: PlayerView[];
    secondsLeft?: number;
    /** The game has paused on this position, for it to be seen. */
    paused: boolean;
    myTurn: boolean;
  }

  const { view, tracks, faces, draft, players, secondsLeft, paused, myTurn }: Props = $props();
  let [width, height] = $state([0, 0]);
  const stage = new Stage(() => ({ view, faces }));

  const viewer = $derived(view.me ?? players.findIndex(({ me }) => me));
  const layout = $derived(layOut(view, viewer, width, height));
  const near = $derived(layout.order[0]);
  const places = $derived(placeCards(layout, (id) => tracks.get(id)?.from));
  const shown = $derived([...tracks.values()].findLast(({ shownFrom }) => shownFrom));
  const shownFace = $derived(faceOf(shown?.card, faces));
  const news = $derived(view.log.at(-1)?.text);
  /** Words pass under a doubted card that is held up. */
  const ribbon = $derived(stage.doubt.value ? { x: width / 2, y: height * 0.68 } : layout.seam);

  const isDealing = $derived(
    places.length === 0 && view.moves === 0 && view.seats.every(({ choosing }) => !choosing),
  );

  const nameOf = ({ name, owner }: ZoneView) => `${name} ${owner}`;
  const pick = $derived(draft.pick);
  const isMeasured = $derived(width > 0 && height > 0);
  const forked = $derived(places.find(({ card }) => card.id === draft.fork));
  /** The zones in the tray. A pick opens those that hide its cards; the player may open or close it too. */
  let opened = $derived.by(() => {
    const wanted = pick?.cards ?? draft.actions.flatMap(({ picks }) => picks[0]?.cards ?? []);
    const offered = (isMeasured ? untrack(() => places) : []).filter(({ card }) => wanted.includes(card.id));
    const isHidden = ({ depth, width }: Place) => depth > 0 || width < PICKABLE;
    const isUrgent = pick ?? offered.every(({ zone }) => zone.shape === "stack");
    return isUrgent && !draft.sent ? offered.filter(isHidden).map(({ zone }) => nameOf(zone)) : [];
  });
  const inTray = $derived(
    view.zones.filter((zone) => opened.includes(nameOf(zone)) && zone.cards.length > 0),
  );

  function backOut(event: Event) {
    event.preventDefault();
    if (inTray.length > 0) opened = [];
    else draft.cancel();
  }
</script>

<svelte:window
  onpointerdown={() => (stage.doubt.value = undefined)}
  onkeydown={(event) => event.key === "Escape" && !document.querySelector("dialog[open]") && backOut(event)}
/>

<Cloth data-screen="board" bind:width bind:height oncontextmenu={backOut}>
  {#if isMeasured}
    <div inert={inTray.length > 0}>
      {#each layout.areas as area (nameOf(area.zone))}<Mat
          {area}
          theirs={(area.zone.owner ?? near) !== near}
        />{/each}
      {#each layout.posts as post (post.seat)}
        {#if stage.struck.value?.includes(post.seat)}<Blow {post} />{/if}
      {/each}
      {#each layout.posts as post (post.seat)}
        {const seat = $derived(view.seats[post.seat])}
        {#if seat}
          <Plate {view} {seat} {post} near={post.seat === near} player={players[post.seat]} {secondsLeft} />
        {/if}
      {/each}
      <Cards
        {view}
        {faces}
        {layout}
        {places}
        {tracks}
        {draft}
        centre={{ x: width / 2, y: height / 2 }}
        attack={stage.attack.value}
        onbrowse={(zone) => (opened = [nameOf(zone)])}
      />
      <Grids {draft} />
    </div>
    <Spotlight face={shownFace} />
    {#each stage.doubt.value ? [stage.doubt.value] : [] as doubt (doubt.line)}
      <Verdict {doubt} at={{ x: width / 2, y: height * 0.42 }} width={height * 0.27} />
    {/each}
    {#if paused && news}
      {#key news}<Herald at={ribbon} text={news} />{/key}
    {:else if isDealing}
      <Herald at={{ x: width / 2, y: height / 2 }} text={t.dealing} />
    {/if}
    {#if myTurn && view.seats.length === 2}<Herald at={ribbon} text={t.orders.yourMove} passing />{/if}
    {#if inTray.length > 0}<Tray {view} {faces} zones={inTray} {draft} onclose={() => (opened = [])} />{/if}
    {#if forked}{#key forked.card.id}<Menu {draft} place={forked} room={{ width, height }} />{/key}{/if}
  {/if}
  <!-- Not every game logs each card that is played. -->
  <p class="visually-hidden" role="status">
    {#if shownFace && shown?.shownFrom?.shape === "fan" && !news?.includes(shownFace.name)}
      {t.played(view.seats[shown.shownFrom.owner ?? -1]?.name ?? "", shownFace.name)}
    {/if}
  </p>
</Cloth>
