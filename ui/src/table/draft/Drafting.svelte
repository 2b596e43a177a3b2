<!-- @component The whole window during a draft: the cards on the cloth, and a rail beside it. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";

  import { call, type DraftView, type MatchView, type PlayView } from "../../api";
  import { openDialog } from "../../app/dialogs.svelte";
  import { announce } from "../../app/feedback.svelte";
  import { router } from "../../app/route.svelte";
  import { shareBack } from "../../card/back";
  import Empty from "../../components/Empty.svelte";
  import { explainSet } from "../../solo/explaining.svelte";
  import { drafts } from "../../strings/drafts";
  import { table } from "../../strings/table";
  import Cloth from "../board/Cloth.svelte";
  import Company from "../frame/Company.svelte";
  import { countdown } from "../frame/countdown.svelte";
  import Journal from "../frame/Journal.svelte";
  import { withNewPictures } from "../frame/pictures";
  import Rail from "../frame/Rail.svelte";
  import Rules from "../frame/Rules.svelte";
  import { accompany } from "../frame/sounds.svelte";
  import Verified from "../frame/Verified.svelte";
  import Circle from "./Circle.svelte";
  import Ending from "./Ending.svelte";
  import Hands from "./Hands.svelte";
  import Leaving from "./Leaving.svelte";
  import { Picker } from "./picker.svelte";
  import { progressOf } from "./progress";
  import Prompt from "./Prompt.svelte";

  const HURRY_SECONDS = 10;

  interface Props {
    /** A draft that has begun. */
    match: MatchView;
    /** What the way out of a finished draft is called. */
    done: string;
    /** Goes to the lobby and keeps the seat. */
    onaside: () => void;
    onleave: () => Promise<unknown>;
  }

  const { match, done, onaside, onleave }: Props = $props();
  const t = drafts.table;
  const { id, draft, play } = $derived(match as MatchView & { draft: DraftView; play: PlayView });
  const view = $derived(play.table);
  const shown = { faces: untrack(() => play.faces) };
  const faces = $derived((shown.faces = withNewPictures(shown.faces, play.faces)));
  const seated = $derived(view.me !== null);
  const underWay = $derived(seated && !view.outcome);
  const hasCompany = $derived(match.ticket !== null || !match.hosting);
  const progress = $derived(progressOf(view));
  const counters = $derived([t.pack(progress.pack, draft.packs), t.pick(progress.pick, draft.pack_size)]);
  /** The draft's own script shows a seat only the pack that it is passed. A line for each would bury the chat. */
  const log = $derived(
    match.game.origin.kind === "built-in"
      ? Array.from({ length: progress.pack }, (_, number) => ({
          number,
          text: t.opened(number + 1),
          showing: false,
        }))
      : view.log,
  );
  const clock = countdown(() => play.clock?.seconds_left);
  let hands = $state<Hands>();

  const picker = new Picker((choice) => call("act", { id, step: play.step, choice }));
  const marked = $derived(picker.pack.find((card) => card.id === picker.marked));

  $effect.pre(() => {
    const position = view;
    if (seated) untrack(() => picker.follow(position));
  });
  $effect(() => {
    const cards = picker.pack.length;
    if (picker.isAsked) announce(untrack(() => t.arrived(counters.join(", "), cards)));
  });
  explainSet(() => draft.set);
  shareBack(() => faces[0]?.look.back);
  // A draft has no winner, and its end must not sound like a defeat.
  accompany(() => ({ view: { ...view, outcome: null }, myTurn: picker.isAsked }));
  onMount(() => {
    router.immersive = true;
    return () => (router.immersive = false);
  });

  /** A pack that is there from the start has taken the focus already. */
  function focusIfFree(heading: HTMLElement) {
    if (document.activeElement === document.body) heading.focus();
  }

  function leave() {
    if (!underWay) return onleave();
    openDialog(
      Leaving,
      { id, isRefereed: !!match.referee, onaway: hasCompany ? onaside : onleave },
      { moot: () => !underWay },
    );
  }
</script>

{#snippet ending()}
  {#if view.outcome}
    <Ending
      {match}
      title={drafts.title(draft)}
      outcome={view.outcome}
      cards={picker.picks.length}
      {done}
      {onleave}
    />
  {/if}
{/snippet}

{#snippet dealing()}
  <div class="sign night panel"><Empty icon="busy" title={table.dealing} text={t.dealing} /></div>
{/snippet}

<div class="table" data-screen="draft">
  <Cloth width={0} height={0}>
    {#if seated}
      <Hands
        bind:this={hands}
        {picker}
        {faces}
        cost={draft.cost}
        {progress}
        children={view.outcome ? ending : picker.pack.length === 0 ? dealing : undefined}
      />
    {:else}
      <div class="gallery night">
        {#if view.outcome}{@render ending()}{:else}
          <div class="panel"><Empty icon="hidden" {...t.watching} /></div>
        {/if}
      </div>
    {/if}
  </Cloth>
  <Rail
    title={drafts.title(draft)}
    focus={focusIfFree}
    crowded
    leave={table.leave.label}
    onleave={leave}
    onrules={() => openDialog(Rules, { game: match.game })}
  >
    {#if !view.outcome && !draft.sealed}
      <p class="counters row">
        <strong class="grow">{counters.join(" · ")}</strong>
        {#if clock.seconds !== undefined}
          <strong role="timer" class={{ hurry: clock.seconds <= HURRY_SECONDS }}>
            {table.clock(clock.seconds)}
          </strong>
        {/if}
      </p>
      <Circle {view} players={match.players} passes={progress.passes} />
    {/if}
    <Verified {view} dealer={match.dealer} />
    {#if hasCompany && !view.outcome}<Company {match} {play} timeIsUp={clock.seconds === 0} />{/if}
    <Journal
      {log}
      names={[]}
      {faces}
      chat={match.chat}
      onsay={hasCompany && seated ? (text) => call("say_at_table", { id, text }) : undefined}
    />
    {#if underWay}
      <Prompt
        {view}
        isAsked={picker.isAsked}
        marked={marked && faces[marked.face]}
        ontake={() => hands?.take()}
      />
    {/if}
  </Rail>
</div>

<style>
  .table {
    display: grid;
    grid-template: 100% / minmax(0, 1fr) var(--rail-width);
    height: 100%;
  }
  .gallery {
    position: absolute;
    inset: 16px;
    display: grid;
    place-items: center;
  }
  .sign {
    margin: auto;
  }
  .counters {
    gap: 4px;
    font-size: 0.88rem;
  }
  [role="timer"] {
    color: var(--accent);
    font-variant-numeric: tabular-nums;
  }
  [role="timer"].hurry {
    color: var(--bad);
  }
</style>
