<!-- @component A match under way: the table, with its clocks, its connections and the ways out. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { call, type MatchView, type PlayView, type TableView } from "../api";
  import { confirm } from "../app/feedback.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Notice from "../components/Notice.svelte";
  import { common } from "../strings/common";
  import { table as t } from "../strings/table";
  import Table from "./frame/Table.svelte";
  import Verified from "./frame/Verified.svelte";
  import { saveReplay } from "./replays";

  interface Props {
    match: MatchView;
    play: PlayView;
    /** The position to show, which may lag behind `play`. */
    view: TableView;
    onagain?: () => Promise<unknown>;
    /** Goes to the lobby and keeps the seat. */
    onaside: () => void;
    onleave: () => Promise<unknown>;
  }

  const { match, play, view, onagain, onaside, onleave }: Props = $props();
  const id = $derived(match.id);
  /** They never change, and keeping the first copy spares every card a repaint at each move. */
  const faces = untrack(() => play.faces);
  const seated = $derived(view.me !== null);
  const underWay = $derived(seated && !play.table.outcome);
  const hasCompany = $derived(match.ticket !== null || !match.hosting);
  let leaving = $state(false);

  let secondsLeft = $derived(play.clock?.seconds_left);
  $effect(() => {
    if (!secondsLeft) return;
    const timer = setTimeout((next: number) => (secondsLeft = next), 1000, secondsLeft - 1);
    return () => clearTimeout(timer);
  });

  /** Why the match cannot go on for now. */
  const holdUp = $derived.by(() => {
    if (play.table.outcome) return undefined;
    if (!match.connected) return t.abandon.reconnecting;
    const gone = match.players.filter(({ connected }) => !connected);
    if (gone.length > 0) return t.abandon.gone(gone.map(({ name }) => name));
    const late = match.players.filter(({ me }, seat) => !me && play.clock?.awaited.includes(seat));
    return secondsLeft === 0 && late.length > 0 ? t.abandon.late(late.map(({ name }) => name)) : undefined;
  });

  async function abandon() {
    if (await confirm(t.abandon.sure)) await call("abandon", { id });
  }

  async function concede() {
    await call("concede", { id });
    leaving = false;
  }
</script>

<Table
  game={match.game}
  {view}
  {faces}
  players={match.players}
  {secondsLeft}
  step={view.actions.length > 0 ? play.step : undefined}
  onact={seated ? (choice) => call("act", { id, step: play.step, choice }) : undefined}
  chat={match.chat}
  onsay={hasCompany && seated ? (text) => call("say_at_table", { id, text }) : undefined}
  leave={t.leave.label}
  onleave={() => (underWay ? (leaving = true) : onleave())}
>
  {#snippet notes()}
    <Verified {view} dealer={match.dealer} />
    {#if !seated || match.spectators > 0}
      <p class="muted small">{seated ? t.spectators(match.spectators) : t.watching}</p>
    {/if}
    <div class="small" role="status">
      {#if holdUp}
        <Notice tone="warn">
          <p>{holdUp}</p>
          {#if seated}<Button size="small" onclick={abandon}>{t.abandon.button}</Button>{/if}
        </Notice>
      {/if}
    </div>
  {/snippet}
  {#snippet afterwards()}
    {#if onagain}<Button kind="primary" icon="play" onclick={onagain}>{t.result.again}</Button>{/if}
    <Button kind={onagain ? "plain" : "primary"} onclick={onleave}>{t.result.done}</Button>
    <Button icon="save" onclick={() => saveReplay(id, match.game.name)}>{t.replay.save}</Button>
  {/snippet}
</Table>

{#if leaving && underWay}
  <Dialog title={t.leave.title} onclose={() => (leaving = false)}>
    <p>{t.leave.text}</p>
    {#snippet actions()}
      <Button kind="quiet" onclick={() => (leaving = false)}>{common.cancel}</Button>
      <Button kind="danger" icon="flag" onclick={concede}>{t.leave.concede}</Button>
      <Button onclick={hasCompany ? onaside : onleave}>{t.leave.stepAway}</Button>
    {/snippet}
  </Dialog>
{/if}
