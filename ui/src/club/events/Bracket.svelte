<!-- @component A knockout's rounds side by side, each bout between the two that feed it. -->
<script lang="ts">
  import type { EventBout } from "../../api";
  import { events } from "../../strings/events";
  import Player from "./Player.svelte";

  const { bracket }: { bracket: EventBout[][] } = $props();
  const t = events.pairings;
  const titleOf = (round: number) => [t.final, t.semifinals][bracket.length - round] ?? events.round(round);
</script>

<div class="bracket" data-screen="bracket">
  {#each bracket as bouts, index (index)}
    <section class="stack">
      <h3 class="eyebrow">{titleOf(index + 1)}</h3>
      <ol>
        {#each bouts as { players, winner }, place (place)}
          <li>
            <div class="tile stack" aria-current={players.some((player) => player?.me)}>
              {#each players as player, side (side)}
                {#if player}<Player {player} won={winner === side} />
                {:else}<span class="vacant muted small">
                    {index === 0 || winner !== null ? t.bye : t.open}
                  </span>{/if}
              {/each}
            </div>
          </li>
        {/each}
      </ol>
    </section>
  {/each}
</div>

<style>
  .bracket {
    --reach: 10px;
    --link: 2px solid var(--line-strong);
    display: grid;
    grid-auto-columns: minmax(7.5rem, 1fr);
    grid-auto-flow: column;
    gap: calc(2 * var(--reach));
  }
  section {
    --gap: 4px;
  }
  ol {
    display: grid;
    flex: 1;
    grid-auto-rows: 1fr;
    grid-template-columns: minmax(0, 1fr);
  }
  li {
    position: relative;
    display: flex;
    align-items: center;
    padding: 5px 0;
  }
  .tile {
    align-items: stretch;
    gap: 4px;
    padding: 6px 10px;
  }
  .vacant {
    line-height: 24px;
  }
  li::before,
  li::after {
    position: absolute;
    width: var(--reach);
  }
  section:not(:first-child) li::before {
    content: "";
    top: calc(50% - 1px);
    right: 100%;
    border-top: var(--link);
  }
  section:not(:last-child) li::after {
    content: "";
    left: 100%;
    height: 50%;
    border-right: var(--link);
  }
  li:nth-child(odd)::after {
    top: 50%;
    border-top: var(--link);
  }
  li:nth-child(even)::after {
    top: 0;
    border-bottom: var(--link);
  }
</style>
