<!-- @component Who has entered an event and, once it is played, how they stand and what they have won. -->
<script lang="ts">
  import { call, type EventPlayer, type EventView } from "../../api";
  import { saveFile } from "../../app/departures";
  import { confirmCall } from "../../app/questions";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Icon from "../../components/Icon.svelte";
  import { collection } from "../../strings/collection";
  import { percent } from "../../strings/common";
  import { events } from "../../strings/events";
  import { isRunning } from "./event";
  import Player from "./Player.svelte";

  const BREAKS = ["opponents_match_share", "game_share", "opponents_game_share"] as const;

  const { event }: { event: EventView } = $props();
  const t = events.standings;
  const { summary, standings } = $derived(event);
  const { id, stage } = $derived(summary);
  const isPlayed = $derived(event.rounds.length > 0);
  const mayDrop = $derived(isRunning(summary));
  const title = $derived(isPlayed ? t.title : t.entrants);

  const prizesOf = ({ key }: EventPlayer) => event.awards.filter(({ player }) => player.key === key);
  const save = () =>
    saveFile(t.file(summary.name), collection.csv, (path) => call("save_standings", { id, path }));
  const drop = ({ key, name }: EventPlayer) =>
    confirmCall(events.organiser.sureDrop(name), "order_event", { id, order: { kind: "drop", player: key } });
</script>

<section class="panel stack" aria-label={title}>
  <div class="row">
    <h2 class="grow">{title}</h2>
    {#if isPlayed}<Button size="small" icon="save" onclick={save}>{collection.saveCsv}</Button>{/if}
  </div>
  {#if standings.length === 0}
    <p class="muted">{t.nobody}</p>
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long table must scroll by keyboard) -->
    <div class="stack scroll" tabindex="0">
      <table class="figures">
        <thead class={{ "visually-hidden": !isPlayed }}>
          <tr>
            {#if isPlayed}<th><span class="visually-hidden">{t.place}</span></th>{/if}
            <th class="name">{t.player}</th>
            {#if isPlayed}
              <th>{t.points}</th>
              {#each [t.record, ...BREAKS.map((kind) => t.breaks[kind])] as { short, long } (short)}<th>
                  <abbr title={long}>{short}</abbr>
                </th>{/each}
            {/if}
            {#if mayDrop}<td></td>{/if}
          </tr>
        </thead>
        <tbody>
          {#each standings as standing (standing.player.key)}
            {const { player, dropped } = $derived(standing)}
            <tr class={{ mine: player.me }}>
              {#if isPlayed}<td>{standing.place}</td>{/if}
              <th class="name" scope="row">
                <span class="marks row">
                  <Player {player} won={stage === "finished" && standing.place === 1} />
                  {#if dropped}<Badge tone="warn">{t.dropped}</Badge>
                  {:else if mayDrop && standing.connected === false}<Badge tone="warn">{t.away}</Badge>
                  {:else if stage === "building" && standing.ready}<Badge tone="good" icon="check">
                      {t.ready}
                    </Badge>{/if}
                </span>
                {#each prizesOf(player) as { label }, index (index)}
                  <span class="prize row small">
                    <Icon name="gift" size={14} /><bdi class="grow">{label}</bdi>
                  </span>
                {/each}
              </th>
              {#if isPlayed}
                <td><strong>{standing.points}</strong></td>
                <td class="small">{standing.wins}–{standing.losses}–{standing.draws}</td>
                {#each BREAKS as kind (kind)}<td class="muted small">
                    {standing[kind] > 0 ? percent(standing[kind]) : "–"}
                  </td>{/each}
              {/if}
              {#if mayDrop}
                <td class="tool">
                  {#if !dropped}<Button
                      kind="quiet"
                      size="small"
                      icon="drop"
                      label={events.organiser.drop(player.name)}
                      onclick={() => drop(player)}
                    />{/if}
                </td>
              {/if}
            </tr>
          {/each}
        </tbody>
      </table>
      {#if isPlayed}<p class="muted small">{t.explained}</p>{/if}
    </div>
  {/if}
</section>

<style>
  .mine {
    background: var(--accent-soft);
  }
  .marks,
  .prize {
    gap: 6px;
  }
  .prize {
    color: var(--accent);
    font-weight: 500;
    white-space: normal;
  }
  .figures .tool {
    padding: 0 8px 0 0;
  }
</style>
