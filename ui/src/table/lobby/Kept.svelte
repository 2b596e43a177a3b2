<!-- @component The matches that this home has kept: to resume, to watch again, to save or to delete. -->
<script lang="ts">
  import { call, type MatchView, type ReplayInfo } from "../../api";
  import { query } from "../../api/query.svelte";
  import { confirm } from "../../app/feedback.svelte";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { common, when } from "../../strings/common";
  import { play } from "../../strings/play";
  import { table } from "../../strings/table";
  import { verdict } from "../frame/outcome";
  import { saveReplay } from "../replays";

  const PAGE = 30;

  const { onenter, onwatch }: { onenter: (match: MatchView) => void; onwatch: (replay: ReplayInfo) => void } =
    $props();
  const t = play.kept;
  const kept = query(() => call("kept_matches"), []);
  let shown = $state(PAGE);
  let moved = $state<{ id: string; ticket: string }>();

  async function resume(id: string, ticket: string | null) {
    onenter(await call("resume_match", { id, ticket, bot: null }));
  }

  async function forget(id: string) {
    if (!(await confirm(t.sure))) return;
    await call("delete_match", { id });
    kept.refresh();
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
          {const { title, tone } = $derived(
            outcome ? verdict(outcome, me) : { title: t.unfinished, tone: undefined },
          )}
          <li class="tile stack">
            <div class="row"><strong class="grow clip">{game}</strong><Badge {tone}>{title}</Badge></div>
            <p class="muted small">
              <span class="line">{t.against(match.players.filter((_, seat) => seat !== me))}</span>
              {when(match.started)}
            </p>
            <div class="tools row">
              {#if outcome}
                <Button
                  size="small"
                  icon="run"
                  onclick={async () => onwatch(await call("open_replay", { id }))}
                >
                  {t.watch}
                </Button>
                <Button
                  kind="quiet"
                  size="small"
                  icon="save"
                  label={table.replay.save}
                  onclick={() => saveReplay(id, game)}
                />
              {:else}
                <Button kind="primary" size="small" onclick={() => resume(id, null)}>{t.resume}</Button>
                {#if !match.hosting}
                  <Button
                    kind="quiet"
                    size="small"
                    icon="link"
                    label={t.moved}
                    onclick={() => (moved = { id, ticket: "" })}
                  />
                {/if}
              {/if}
              <span class="grow"></span>
              <Button kind="quiet" size="small" icon="delete" label={t.delete} onclick={() => forget(id)} />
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

{#if moved}
  {const { id, ticket } = $derived(moved)}
  <Dialog title={t.moved} onclose={() => (moved = undefined)}>
    <Form action={t.resume} onsubmit={() => resume(id, ticket)}>
      <Field label={common.ticket} hint={t.movedHint}><input required bind:value={moved.ticket} /></Field>
    </Form>
  </Dialog>
{/if}

<style>
  section {
    --gap: 8px;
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
