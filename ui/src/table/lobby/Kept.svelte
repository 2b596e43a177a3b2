<!-- @component The matches that this home has kept: to resume, to watch again, to save or to delete. -->
<script lang="ts">
  import { call, type MatchSummary, type MatchView, type ReplayInfo } from "../../api";
  import { query } from "../../api/query.svelte";
  import { openDialog } from "../../app/dialogs.svelte";
  import type { Tone } from "../../app/feedback.svelte";
  import { confirmCall } from "../../app/questions";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { common, when } from "../../strings/common";
  import { play } from "../../strings/play";
  import { table } from "../../strings/table";
  import { verdict } from "../frame/outcome";
  import { saveReplay } from "../replays";
  import NewTicket from "./NewTicket.svelte";

  const PAGE = 30;

  const {
    onenter,
    onwatch,
  }: { onenter: (match: MatchView) => void; onwatch: (replay: ReplayInfo, id: string) => void } = $props();
  const t = play.kept;
  const kept = query(() => call("kept_matches"), ["match"]);
  let shown = $state(PAGE);

  function standing({ outcome, draft, me }: MatchSummary): { title: string; tone?: Tone } {
    if (!outcome) return { title: t.unfinished };
    // It blames nobody, as when a report or a ruling has decided an event's match.
    if (outcome.kind === "abandoned" && outcome.awaited.length === 0) return { title: t.calledOff };
    return draft && outcome.kind === "finished" ? { title: t.drafted, tone: "good" } : verdict(outcome, me);
  }

  async function resume(id: string) {
    onenter(await call("resume_match", { id, ticket: null, bot: null }));
  }

  async function forget({ id, game, started }: MatchSummary) {
    if (await confirmCall(t.sure(game, when(started)), "delete_match", { id })) kept.refresh();
  }
</script>

<section class="panel stack" aria-label={t.title}>
  <h2>{t.title}</h2>
  <Loaded query={kept}>
    {#snippet children(kept)}
      {#if kept.length === 0}<p class="muted">{t.none}</p>{/if}
      <ul class="stack scroll">
        {#each kept.toSorted((a, b) => b.started - a.started).slice(0, shown) as match (match.id)}
          {const { id, game, outcome, me } = $derived(match)}
          {const { title, tone } = $derived(standing(match))}
          <li class="tile stack">
            <div class="row"><strong class="grow clip">{game}</strong><Badge {tone}>{title}</Badge></div>
            <p class="muted small">
              <span class="line">{t.against(match.players.filter((_, seat) => seat !== me))}</span>
              {when(match.started)}
            </p>
            <div class="tools row">
              {#if outcome && !match.begun}<span class="muted small">{t.unplayed}</span>
              {:else if outcome}
                {#if !match.draft}<Button
                    size="small"
                    icon="run"
                    onclick={async () => onwatch(await call("open_replay", { id }), id)}
                  >
                    {t.watch}
                  </Button>{/if}
                <Button
                  kind="quiet"
                  size="small"
                  icon="save"
                  label={table.replay.save}
                  onclick={() => saveReplay(id, game)}
                />
              {:else}
                <Button kind="primary" size="small" onclick={() => resume(id)}>{t.resume}</Button>
                {#if !match.hosting}
                  <Button
                    kind="quiet"
                    size="small"
                    icon="link"
                    label={t.moved}
                    onclick={() => openDialog(NewTicket, { id, onenter })}
                  />
                {/if}
              {/if}
              <span class="grow"></span>
              <Button
                kind="quiet"
                size="small"
                icon="delete"
                label={t.delete}
                onclick={() => forget(match)}
              />
            </div>
          </li>
        {/each}
      </ul>
      {#if kept.length > shown}<Button size="small" onclick={() => (shown += PAGE)}>
          {common.more}
        </Button>{/if}
    {/snippet}
  </Loaded>
</section>

<style>
  section {
    --gap: 8px;
    flex: 1;
    min-height: 0;
    padding: 14px 12px 12px;
  }
  li {
    align-items: stretch;
    gap: 3px;
    padding: 8px 10px;
  }
  .tools {
    gap: 0;
  }
</style>
