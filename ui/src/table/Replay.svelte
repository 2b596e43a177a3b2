<!-- @component A checked replay, to step through as a spectator saw it, or as I did if I played. -->
<script lang="ts">
  import { call, type ReplayInfo } from "../api";
  import { chooseFile } from "../api/files";
  import { query } from "../api/query.svelte";
  import { openDialog } from "../app/dialogs.svelte";
  import Button from "../components/Button.svelte";
  import Icon from "../components/Icon.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { common } from "../strings/common";
  import { play } from "../strings/play";
  import { series } from "../strings/series";
  import { table } from "../strings/table";
  import Comparison from "./Comparison.svelte";
  import Lists from "./frame/Lists.svelte";
  import Table from "./frame/Table.svelte";
  import Allowed from "./lobby/Allowed.svelte";

  const STEP_MS = 1000;

  interface Props {
    replay: ReplayInfo;
    /** The kept match that it is of. A file has none. */
    id?: string;
    onleave: () => void;
  }

  const { replay, id, onleave }: Props = $props();
  const t = table.replay;
  const last = $derived(replay.positions - 1);
  let position = $state(0);
  let running = $state(false);
  const shown = query(() => call("replay_position", { position }), []);

  $effect(() => {
    if (!running) return;
    const timer = setInterval(() => (position < last ? (position += 1) : (running = false)), STEP_MS);
    return () => clearInterval(timer);
  });

  function goTo(wanted: number) {
    [position, running] = [Math.max(0, Math.min(last, wanted)), false];
  }

  async function compare(id: string) {
    const path = await chooseFile(t.file, common.anyFile);
    if (path) openDialog(Comparison, await call("compare_replays", { id, path }));
  }
</script>

<Loaded query={shown}>
  {#snippet children(view)}
    <Table
      game={replay.game}
      {view}
      faces={replay.faces}
      players={replay.players}
      ending={replay.draft && view.outcome?.kind === "finished" ? play.kept.drafted : undefined}
      leave={t.close}
      {onleave}
    >
      {#snippet notes()}<p class="checked row"><Icon name="shield" size={15} />{t.checked}</p>
        {#if replay.own_hand}<p class="own row"><Icon name="eye" size={15} />{t.ownHand}</p>{/if}
        <Lists game={replay.game} lists={replay.lists} {view} />
        <Allowed proxies={replay.proxies} format={replay.format} />{/snippet}
      {#snippet controls()}
        {#if replay.game_starts.length > 1}
          <div class="games row" role="group" aria-label={series.result.games}>
            {#each replay.game_starts as start, game (game)}
              <button
                aria-current={view.series?.game === game + 1}
                aria-label={series.score.game(game + 1)}
                onclick={() => goTo(start)}
              >
                {replay.game_starts.length > 3 ? game + 1 : series.score.game(game + 1)}
              </button>
            {/each}
          </div>
        {/if}
        <p class="muted small">{t.at(position, last)}</p>
        <input type="range" aria-label={t.position} max={last} bind:value={() => position, goTo} />
        <div class="steps row" data-screen="replay">
          <Button icon="first" label={t.first} onclick={() => goTo(0)} />
          <Button icon="previous-page" label={t.previous} repeats onclick={() => goTo(position - 1)} />
          <Button
            kind="primary"
            icon={running ? "pause" : "run"}
            label={running ? t.pause : t.run}
            onclick={() => (running = !running)}
          />
          <Button icon="next-page" label={t.next} repeats onclick={() => goTo(position + 1)} />
          <Button icon="last" label={t.last} onclick={() => goTo(last)} />
        </div>
        {#if id}<Button kind="quiet" size="small" onclick={() => compare(id)}>{t.compare}</Button>{/if}
      {/snippet}
      {#snippet afterwards()}<Button kind="primary" onclick={onleave}>{t.close}</Button>{/snippet}
    </Table>
  {/snippet}
</Loaded>

<style>
  .checked,
  .own {
    gap: 4px;
    color: var(--good);
    font-size: 0.75rem;
    line-height: 1.25;
  }
  .own {
    color: var(--info);
  }
  .games {
    gap: 4px;
  }
  .games button {
    flex: 1;
    min-height: 28px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-small);
    font-size: 0.8rem;
    font-weight: 700;
    text-align: center;
  }
  .games [aria-current="true"] {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  .steps {
    justify-content: space-between;
    gap: 0;
  }
  input[type="range"] {
    min-height: 24px;
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
    accent-color: var(--accent);
    appearance: auto;
  }
</style>
