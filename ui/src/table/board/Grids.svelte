<!-- @component Moves that the game has grouped, such as bids, as grids of large buttons above the hand. -->
<script lang="ts">
  import type { ActionView } from "../../api";
  import Button from "../../components/Button.svelte";
  import { table as t } from "../../strings/table";
  import type { Draft } from "./draft.svelte";

  /** Labels up to this long get square keys. */
  const SHORT = 3;

  const { draft }: { draft: Draft } = $props();
  const headings = $derived([...new Set(draft.buttons.flatMap(({ group }) => group ?? []))]);
  const under = (heading: string) => draft.buttons.filter(({ group }) => group === heading);
  const isKeypad = (actions: ActionView[]) => actions.every(({ label }) => label.length <= SHORT);
  let folded = $state(false);
</script>

{#if headings.length > 0 && !draft.sent && !draft.pick}
  <div class="grids panel stack scroll" data-screen="bids">
    <div class="fold">
      <Button
        kind="quiet"
        size="small"
        icon={folded ? "eye" : "hidden"}
        label={folded ? t.showMoves : t.hideMoves}
        onclick={() => (folded = !folded)}
      />
    </div>
    {#each folded ? headings.slice(0, 1) : headings as heading (heading)}
      {const actions = $derived(folded ? [] : under(heading))}
      <div class="stack" role="group" aria-label={heading}>
        <div class="heading row">
          <h2 class="clip">{heading}</h2>
          {#if draft.action?.group === heading}<span class="muted small clip">{t.again}</span>{/if}
        </div>
        <div class={["keys", { keypad: isKeypad(actions) }]} style:--columns={Math.min(7, actions.length)}>
          {#each actions as action (action.index)}
            <button data-move aria-pressed={draft.action === action} onclick={() => draft.press(action)}>
              {action.label}
            </button>
          {/each}
        </div>
      </div>
    {/each}
  </div>
{/if}

<style>
  .grids {
    --gap: 8px;
    position: absolute;
    bottom: 29%;
    left: 50%;
    z-index: 3500;
    width: max-content;
    min-width: 280px;
    max-width: max(380px, 100% - 490px);
    max-height: 68%;
    padding: 12px 14px 14px;
    border-color: var(--brass-edge);
    translate: -50%;
  }
  .fold {
    position: absolute;
    top: 6px;
    right: 6px;
  }
  .heading {
    contain: inline-size;
    height: 1.3rem;
    margin-right: 32px;
  }
  h2 {
    flex: none;
    max-width: 100%;
    color: var(--accent);
    font-size: 1rem;
  }
  .keys {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 6px;
  }
  .keypad {
    display: grid;
    grid-template-columns: repeat(var(--columns), clamp(44px, 4.3vw, 62px));
  }
  [data-move] {
    min-width: 96px;
    min-height: 42px;
    padding: 4px 14px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-small);
    background: var(--surface-raised);
    font-weight: 800;
    text-align: center;
  }
  .keypad [data-move] {
    min-width: 0;
    aspect-ratio: 1;
    padding: 0;
    font-size: 1.15rem;
  }
  [data-move]:hover {
    border-color: var(--accent);
  }
  [data-move][aria-pressed="true"] {
    background: var(--brass);
    color: var(--on-brass);
    box-shadow: 0 0 0 2px var(--brass-edge);
  }
</style>
