<!-- @component The designer plays every seat. A save deals the same cards again and repeats the moves. -->
<script lang="ts">
  import { untrack } from "svelte";

  import {
    asApiError,
    call,
    type Choice,
    type GameInfo,
    type RulesProblem,
    type TrialPlan,
    type TrialView,
  } from "../../api";
  import { report, toast } from "../../app/feedback.svelte";
  import Button from "../../components/Button.svelte";
  import Notice from "../../components/Notice.svelte";
  import { bench } from "../../strings/bench";
  import Fault from "../../workshop/Fault.svelte";
  import { Playback } from "../frame/playback.svelte";
  import Table from "../frame/Table.svelte";

  interface Props {
    game: GameInfo;
    plan: TrialPlan;
    first: TrialView;
    /** Changes when the folder does. */
    stamp?: string;
    /** The first that the folder's check has found. */
    found?: RulesProblem;
    onleave: () => void;
  }

  const { game, plan, first, stamp, found, onleave }: Props = $props();
  const t = bench.trial;
  const playback = new Playback();
  let trial = $derived(first);
  let step = $state(0);
  let fault = $state<string>();
  const problem = $derived(fault ? found : trial.fault);
  let loaded = untrack(() => stamp);

  async function show(request: Promise<TrialView>) {
    trial = await request;
    step += 1;
    playback.linger(...trial.moments);
  }

  const act = (choice: Choice | null) => show(call("trial_act", { seat: trial.table.me ?? 0, choice }));
  const restart = () => show(call("start_trial", { plan }));
  const lookFrom = (viewer: number | null) => show(call("trial_view", { viewer })).catch(report);

  async function reload() {
    try {
      await show(call("reload_trial"));
      fault = undefined;
      toast(bench.reloaded, "info");
    } catch (error) {
      fault = asApiError(error).message;
    }
  }

  $effect(() => {
    if (stamp !== loaded) void reload();
    loaded = stamp;
  });
</script>

<Table
  {game}
  view={playback.moment ?? trial.table}
  faces={trial.faces}
  paused={playback.moment !== undefined}
  {step}
  onact={act}
  leave={t.leave}
  {onleave}
>
  {#snippet notes()}
    {#if fault && !problem}<div class="small"><Notice tone="bad">{fault}</Notice></div>{/if}
    {#if problem}<div class="small"><Fault {problem} /></div>{/if}
    <label class="row small">
      {t.viewer}
      <select class="grow" bind:value={() => trial.table.me, lookFrom}>
        {#each trial.table.seats as { name }, seat (seat)}<option value={seat}>{name}</option>{/each}
      </select>
    </label>
    <div class="tools row" data-screen="trial">
      <Button size="small" icon="bot" disabled={trial.table.actions.length === 0} onclick={() => act(null)}>
        {t.botMove}
      </Button>
      <Button size="small" icon="sync" label={t.restart} onclick={restart} />
    </div>
  {/snippet}
  {#snippet afterwards()}
    <Button kind="primary" onclick={restart}>{t.restart}</Button>
    <Button onclick={onleave}>{t.leave}</Button>
  {/snippet}
</Table>

<style>
  .tools {
    justify-content: space-between;
  }
</style>
