<!-- @component Asks how a match ended, for a player's report or the organiser's ruling. -->
<script lang="ts">
  import type { EventPairing, EventScore, EventSummary } from "../../api";
  import { thisDialog } from "../../app/dialogs.svelte";
  import Choice from "../../components/Choice.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import { events } from "../../strings/events";
  import { inWords, scoresFor, type Verdict } from "./scores";

  interface Props {
    summary: EventSummary;
    pairing: EventPairing;
    isRuling: boolean;
    onsubmit: (score: EventScore, note: string) => Promise<unknown>;
  }

  const { summary, pairing, isRuling, onsubmit }: Props = $props();
  const { score: t, report, organiser } = events;
  const { close } = thisDialog();
  const { players } = $derived(pairing);
  const verdicts = $derived<Verdict[]>([
    0,
    1,
    ...(summary.system === "knockout" ? [] : (["draw"] as const)),
    ...(isRuling ? (["nobody"] as const) : []),
  ]);

  let verdict = $state<Verdict>();
  let note = $state("");
  const scores = $derived(verdict === undefined ? [] : scoresFor(verdict, summary.best_of));
  let chosen = $derived((void scores, 0));

  async function submit() {
    const score = scores[chosen];
    if (score) await onsubmit(score, note.trim()).then(close);
  }
</script>

<Dialog screen="scoring" title={isRuling ? organiser.rule(pairing.table) : report.open} width={540}>
  <Form action={isRuling ? organiser.ruleAction : report.action} onsubmit={submit}>
    {#each isRuling ? pairing.reports : [] as score, side (side)}
      {#if score}<p>{report.theirs(players[side]?.name ?? "", inWords(score, players))}</p>{/if}
    {/each}
    <fieldset class="stack" aria-label={t.winner}>
      {#each verdicts as value (value)}
        <label class="tile">
          <input type="radio" name="verdict" required {value} bind:group={verdict} />
          <strong class="clip">
            {typeof value === "number" ? t.wins(players[value]?.name ?? "") : t[value]}
          </strong>
        </label>
      {/each}
    </fieldset>
    {#if scores.length > 1}
      <div class="row">
        <strong class="grow">{t.games}</strong>
        <Choice
          label={t.games}
          options={scores.map(({ wins }, value) => ({
            value,
            label: `${Math.max(...wins)}–${Math.min(...wins)}`,
          }))}
          bind:value={chosen}
        />
      </div>
    {/if}
    {#if isRuling}
      <Field label={organiser.note} hint={organiser.noteHint}><input bind:value={note} /></Field>
    {:else}
      <p class="muted small">{report.hint}</p>
    {/if}
  </Form>
</Dialog>

<style>
  fieldset {
    --gap: 6px;
  }
  .tile {
    cursor: pointer;
  }
  .tile:has(:checked) {
    border-color: var(--accent);
  }
</style>
