<!-- @component One game's folder on the bench. Whatever is saved in it is checked at once. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { call, type GameInfo, type Lists, type TrialPlan, type TrialView } from "../../api";
  import { polled, query } from "../../api/query.svelte";
  import { go } from "../../app/route.svelte";
  import Button from "../../components/Button.svelte";
  import Columns from "../../components/Columns.svelte";
  import Form from "../../components/Form.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Page from "../../components/Page.svelte";
  import { bench as t } from "../../strings/bench";
  import { solo } from "../../strings/solo";
  import Findings from "../../workshop/Findings.svelte";
  import { askToPublish } from "../../workshop/publish";
  import { refusals } from "../../workshop/refusals";
  import ListsChoice from "../lobby/ListsChoice.svelte";
  import Options from "../lobby/Options.svelte";
  import SeriesChoice from "../lobby/SeriesChoice.svelte";
  import { listsOf } from "../plans";
  import Scenarios from "./Scenarios.svelte";
  import Simulation from "./Simulation.svelte";
  import Trial from "./Trial.svelte";

  const POLL_MS = 1000;

  const { folder, tools: folderTools }: { folder: string; tools: Snippet } = $props();
  const stamped = polled(
    query(() => call("folder_stamp", { folder }), []),
    POLL_MS,
  );
  const stamp = $derived(stamped.value);
  const check = query(async () => (stamp === undefined ? undefined : call("check_game", { folder })), []);
  const hall = query(async () => (stamp === undefined ? undefined : call("solo_hall", { game: folder })), []);
  const game = $derived(check.value?.game);

  const fewest = $derived(game?.seats[0] ?? 2);
  let seats = $derived(fewest);
  let options = $state.raw<Record<string, string>>({});
  let bestOf = $state(1);
  let wantedLists = $state<Lists>();
  // A save may withdraw the kind of list that was chosen.
  const allowedLists = $derived(game ? listsOf(game) : []);
  const lists = $derived(allowedLists.find((kind) => kind === wantedLists) ?? allowedLists[0] ?? "open");
  let starters = $state<Record<number, string>>({});
  let trial = $state.raw<{ game: GameInfo; plan: TrialPlan; first: TrialView }>();

  const starterOf = (seat: number) => starters[seat] ?? game?.starters[seat % game.starters.length];

  async function tryOut(game: GameInfo) {
    const decks = [...Array(seats).keys()].flatMap((seat) => starterOf(seat) ?? []);
    const plan = { folder, seats, options, starters: decks, lists, best_of: bestOf };
    trial = { game, plan, first: await call("start_trial", { plan }) };
  }
</script>

{#if trial}
  <Trial
    {...trial}
    game={game ?? trial.game}
    {stamp}
    found={check.value?.findings.faults[0]}
    onleave={() => (trial = undefined)}
  />
{:else}
  <Page screen="bench" title={game?.name ?? t.title}>
    {#snippet tools()}
      {#if hall.value && [hall.value.lessons, hall.value.puzzles, hall.value.opponents].flat().length > 0}
        <Button onclick={() => go({ screen: "play", intent: { kind: "solo", game: folder } })}>
          {solo.tryOut}
        </Button>
      {/if}
      {@render folderTools()}
      <Button
        kind="primary"
        icon="seal"
        disabled={!check.value || refusals(check.value.findings).length > 0}
        onclick={() => askToPublish(folder)}
      >
        {t.publish}
      </Button>
    {/snippet}
    <Columns>
      {#snippet left()}
        <section class="panel stack">
          <h2>{t.check.title}</h2>
          <code class="muted">{folder}</code>
          <Loaded query={check}>
            {#snippet children(check)}
              {#if check}<Findings findings={check.findings} fine={t.check.fine} />{/if}
            {/snippet}
          </Loaded>
        </section>
        {#if game}
          <section class="panel stack">
            <h2>{t.trial.title}</h2>
            <Form action={t.trial.start} onsubmit={() => tryOut(game)}>
              <Options {game} bind:seats bind:options />
              <ListsChoice {game} bind:lists={() => lists, (kind) => (wantedLists = kind)} />
              <SeriesChoice bind:bestOf />
              {#each { length: game.starters.length > 1 ? seats : 0 }, seat (seat)}
                <label class="row">
                  <strong class="grow">{t.trial.starter(seat + 1)}</strong>
                  <select bind:value={() => starterOf(seat) ?? "", (name) => (starters[seat] = name)}>
                    {#each game.starters as name (name)}<option>{name}</option>{/each}
                  </select>
                </label>
              {/each}
            </Form>
          </section>
        {/if}
      {/snippet}
      {#snippet right()}
        {#if game}
          <Scenarios {folder} {stamp} />
          <Simulation {folder} {game} {seats} {options} {lists} {bestOf} />
        {/if}
      {/snippet}
    </Columns>
  </Page>
{/if}
