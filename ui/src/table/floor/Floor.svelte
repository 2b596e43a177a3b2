<!-- @component The table of a game in which anyone may act at any time. -->
<script lang="ts">
  import { untrack } from "svelte";

  import type { Face, PlayerView } from "../../api";
  import { floor as t } from "../../strings/floor";
  import Cloth from "../board/Cloth.svelte";
  import Herald from "../board/Herald.svelte";
  import Plate from "../board/Plate.svelte";
  import Spotlight from "../board/Spotlight.svelte";
  import { faceOf } from "../board/words";
  import Browser from "./Browser.svelte";
  import Cards from "./Cards.svelte";
  import { Controls } from "./controls.svelte";
  import Field from "./Field.svelte";
  import type { Handling } from "./handling.svelte";
  import Hint from "./Hint.svelte";
  import { layOutFloor } from "./layout";
  import Menu from "./Menu.svelte";
  import { placeOnFloor } from "./places";
  import Preview from "./Preview.svelte";
  import { steadier } from "./steady";

  interface Props {
    handling: Handling;
    faces: Face[];
    players: PlayerView[];
    secondsLeft?: number;
    myTurn: boolean;
  }

  const { handling, faces, players, secondsLeft, myTurn }: Props = $props();
  const { view, tracks } = $derived(handling.position);
  let [width, height] = $state([0, 0]);

  const steady = steadier();
  const viewer = $derived(view.me ?? players.findIndex(({ me }) => me));
  const layout = $derived(layOutFloor(view, viewer, width, height));
  const places = $derived(steady(placeOnFloor(layout)));
  const controls = new Controls(
    untrack(() => handling),
    () => ({ view, layout, places }),
  );
  const { pulling } = controls;
  const drop = $derived(pulling.drop);
  const aimedZone = $derived(drop?.intents.length && drop.host === undefined ? pulling.spot.zone : undefined);
  const shown = $derived([...tracks.values()].findLast(({ shownFrom }) => shownFrom));
  const items = $derived(handling.items);
  const previewed = $derived(places.get(controls.attended ?? -1)?.card);

  $effect(() => {
    void view;
    untrack(() => handling.catchUp());
  });
  $effect(() => {
    if (items.length === 0) handling.menu = undefined;
  });
  $effect(() => {
    void [places, handling.menu, handling.browsing];
    untrack(() => {
      controls.recoverFocus();
      controls.lookAgain();
    });
  });

  function stepperOf(stat: string) {
    const action = view.actions.find((action) => action.stat === stat);
    if (!action) return undefined;
    const first = action.inputs.findIndex(({ kind }) => kind === "number");
    const inputs = (by: number) =>
      action.inputs.map((input, index) => (index === first ? by : input.default));
    return (by: number) => void handling.mover.make([{ action, picks: [] }], inputs(by));
  }
</script>

<Cloth
  data-screen="open-table"
  bind:width
  bind:height
  --card-focus={controls.byKeyboard ? "var(--focus)" : "transparent"}
  {@attach controls.listen}
>
  {#if width > 0 && height > 0}
    {#each layout.areas as area (view.zones.indexOf(area.zone))}
      <Field {area} aimed={view.zones[aimedZone ?? -1] === area.zone} near={layout.order[0]} />
    {/each}
    {#each layout.posts as post (post.seat)}
      {const seat = $derived(view.seats[post.seat])}
      {#if seat}
        <Plate
          {view}
          {seat}
          {post}
          near={post.seat === layout.order[0]}
          player={players[post.seat]}
          {secondsLeft}
          stepperOf={post.seat === view.me ? stepperOf : undefined}
        />
      {/if}
    {/each}
    <Cards
      {handling}
      {controls}
      {faces}
      {layout}
      {places}
      host={pulling.spot.isSpread ? undefined : drop?.host}
    />
    <Spotlight face={faceOf(shown?.card, faces)} />
    {#if myTurn}<Herald at={layout.seam} text={t.yourTurn} passing />{/if}
    {#if handling.browsing !== undefined}
      {#key handling.browsing}
        <Browser
          {handling}
          {controls}
          {faces}
          zone={handling.browsing}
          bottom={layout.seam.y}
          host={drop?.host}
        />
      {/key}
    {/if}
    {#if drop && pulling.pointer}
      <Hint {view} {pulling} {drop} at={pulling.pointer} />
    {/if}
  {/if}
</Cloth>
{#if previewed && !drop && !pulling.box}<Preview card={previewed} face={faceOf(previewed, faces)} />{/if}
{#if handling.menu && items.length > 0}
  {#key handling.menu}
    <Menu
      label={t.menu}
      {items}
      beside={{ ...handling.menu.at, width: 0, height: 0 }}
      onchoose={(item) => handling.chooseItem(item)}
      onclose={() => (handling.menu = undefined)}
    />
  {/key}
{/if}
