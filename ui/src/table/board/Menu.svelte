<!-- @component The moves that one card can make, beside that card. -->
<script lang="ts">
  import { table } from "../../strings/table";
  import type { Draft } from "./draft.svelte";
  import { borrowFocus } from "./focus";
  import { clamp, TALL } from "./geometry";
  import type { Place } from "./places";

  const WIDTH = 250;

  const { draft, place, room }: { draft: Draft; place: Place; room: { width: number; height: number } } =
    $props();
  const above = $derived(place.y > room.height / 2);
  const reach = $derived(place.width * TALL * (above ? -0.8 : 0.6));
</script>

<div
  class={["menu panel stack scroll", { above }]}
  role="group"
  data-screen="card-menu"
  aria-label={table.orders.which}
  style:width="{WIDTH}px"
  style:left="{clamp(place.x - WIDTH / 2, 8, room.width - WIDTH - 8)}px"
  style:top="{place.y + reach}px"
  {@attach borrowFocus}
>
  {#each draft.startedBy(place.card.id) as action (action.index)}
    {const hint = $derived(action.picks[0]?.prompt)}
    <button data-move onclick={() => draft.branch(action)}>
      <strong class="line">{action.label}</strong>
      {#if hint}<span class="small">{hint}</span>{/if}
    </button>
  {/each}
</div>

<style>
  .menu {
    --gap: 4px;
    position: absolute;
    z-index: 4500;
    max-height: 55%;
    padding: 6px;
    border-color: var(--chosen);
  }
  .above {
    translate: 0 -100%;
  }
  button {
    flex: none;
    min-height: 38px;
    padding: 5px 10px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-small);
    background: var(--surface-raised);
    line-height: 1.2;
    text-align: center;
  }
  strong {
    font-weight: 800;
  }
  button:hover {
    background: var(--brass);
    color: var(--on-brass);
  }
</style>
