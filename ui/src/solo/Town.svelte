<!-- @component A game's lessons, opponents and puzzles, with how far the player has come. -->
<script lang="ts">
  import type { SoloHall, SoloKind } from "../api";
  import { go } from "../app/route.svelte";
  import Art from "../card/Art.svelte";
  import Button from "../components/Button.svelte";
  import { Flight } from "../components/flight.svelte";
  import Icon from "../components/Icon.svelte";
  import Page from "../components/Page.svelte";
  import { solo as t, strengths } from "../strings/solo";
  import { type Stop, stopAt, stopsOf } from "./course";

  const STARS = { easy: 1, normal: 2, hard: 3 };

  const { hall, onvisit }: { hall: SoloHall; onvisit: (stop: Stop) => Promise<unknown> } = $props();
  const flight = new Flight();
  const isNext = ({ kind, id }: Stop) => stopsOf(hall, kind).find(({ isDone }) => !isDone)?.id === id;
</script>

{#snippet heading(kind: SoloKind, title: string)}
  {const stops = $derived(stopsOf(hall, kind))}
  <h2>
    {title}
    <span class="muted small">{t.doneOf(stops.filter(({ isDone }) => isDone).length, stops.length)}</span>
  </h2>
{/snippet}

{#snippet exercises(kind: "lesson" | "puzzle", title: string, summaries: string[])}
  <section class={["stack", kind]}>
    {@render heading(kind, title)}
    <ol>
      {#each stopsOf(hall, kind) as stop, index (stop.id)}
        <li>
          <button class={["stop row", { next: isNext(stop) }]} onclick={flight.onclick(() => onvisit(stop))}>
            <span class="grow">
              <strong class="line">{stop.name}</strong>
              {#if summaries[index]}<span class="summary muted">{summaries[index]}</span>{/if}
            </span>
            {#if stop.isDone}
              <span class="mark done" role="img" aria-label={t.done[kind]}>
                <Icon name="check" size={15} />
              </span>
            {:else}<span class="mark" aria-hidden="true">{index + 1}</span>{/if}
          </button>
        </li>
      {/each}
    </ol>
  </section>
{/snippet}

<Page screen="town" title={hall.title}>
  {#snippet tools()}<Button icon="back" onclick={() => go({ screen: "play" })}>{t.back}</Button>{/snippet}
  <div class="town stack scroll">
    {#if hall.lessons.length > 0}
      {@render exercises(
        "lesson",
        t.lessons,
        hall.lessons.map(({ summary }) => summary),
      )}
    {/if}
    {#if hall.opponents.length > 0}
      <section class="stack">
        {@render heading("opponent", t.opponents)}
        <ol>
          {#each hall.opponents as opponent (opponent.id)}
            {const { title, strength, wins, losses } = $derived(opponent)}
            {const stop = $derived(stopAt("opponent", opponent))}
            <li>
              <button
                class={["stop person", { next: isNext(stop) }]}
                onclick={flight.onclick(() => onvisit(stop))}
              >
                <span class="words">
                  <strong class="line">{stop.name}</strong>
                  <span class="summary line muted">{title}</span>
                </span>
                <span class="picture night">
                  {#if stop.portrait}<Art face={stop.portrait} />{/if}
                  <span class="tag stars" role="img" aria-label={strengths[strength]}>
                    {#each { length: STARS[strength] }}<Icon name="star" size={13} />{/each}
                  </span>
                  {#if wins + losses > 0}<span class="tag record">{t.record(wins, losses)}</span>{/if}
                  {#if stop.isDone}
                    <span class="tag standing done"><Icon name="crown" size={14} />{t.done.opponent}</span>
                  {:else if isNext(stop)}<span class="tag standing">{t.upNext}</span>{/if}
                </span>
              </button>
            </li>
          {/each}
        </ol>
      </section>
    {/if}
    {#if hall.puzzles.length > 0}{@render exercises("puzzle", t.puzzles, [])}{/if}
  </div>
</Page>

<style>
  .town {
    --gap: 14px;
    margin: -4px;
    padding: 4px;
  }
  section {
    --gap: 6px;
    flex: none;
  }
  h2 span {
    margin-left: 6px;
    font-family: var(--font-body);
  }
  ol {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: 8px;
  }
  .puzzle ol {
    grid-template-columns: repeat(4, minmax(0, 1fr));
  }
  .stop {
    width: 100%;
    height: 100%;
    padding: 6px 10px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--surface);
    line-height: 1.25;
    text-align: left;
  }
  .stop:hover,
  .next {
    border-color: var(--accent);
  }
  .next {
    box-shadow: 0 0 0 1px var(--accent);
  }
  .summary {
    font-size: 0.8rem;
  }
  .mark {
    display: grid;
    flex: none;
    order: -1;
    place-items: center;
    width: 1.6rem;
    height: 1.6rem;
    border: 1px solid var(--line-strong);
    border-radius: 50%;
    font-size: 0.8rem;
    font-weight: 800;
  }
  .person {
    display: flex;
    flex-direction: column-reverse;
    align-items: stretch;
    padding: 0;
  }
  .words {
    padding: 5px 10px 6px;
  }
  .picture {
    /* Only a strip of the picture shows, so it is the one with the head in it. */
    --art-focus: 22%;
    position: relative;
    height: clamp(84px, 50vh - 300px, 190px);
    background: var(--surface-sunken);
  }
  .tag {
    position: absolute;
    display: flex;
    align-items: center;
    gap: 3px;
    padding: 2px 7px;
    border-radius: 99px;
    background: var(--backdrop);
    color: var(--accent);
    font-size: 0.72rem;
    font-weight: 800;
  }
  .stars {
    top: 5px;
    left: 5px;
    padding-block: 4px;
  }
  .record {
    bottom: 5px;
    left: 5px;
  }
  .standing {
    top: 5px;
    right: 5px;
  }
  .done {
    border-color: var(--brass-edge);
    background: var(--brass);
    color: var(--on-brass);
  }
</style>
