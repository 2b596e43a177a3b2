<!-- @component Somebody's cards, with search, filters and sorting. The binder, the deck builder and trades share it. -->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";

  import type { DesignStack } from "../api";
  import Card from "../card/Card.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import TrustMark from "../components/TrustMark.svelte";
  import { wordsBySet } from "../solo/explaining.svelte";
  import { collection as strings } from "../strings/collection";
  import CardGrid from "./CardGrid.svelte";
  import { type Filter, kindKey, NO_FILTER, select } from "./filter";
  import { kinds, type SetName, setTitle, tier } from "./traits";

  interface Props {
    collection: { sets: SetName[]; stacks: DesignStack[] };
    /** Which cards show until the player chooses. */
    shown?: Filter["shown"];
    narrowest?: number;
    /** Whether cards that the owner lacks can be shown. */
    withMissing?: boolean;
    /** Whether a card should look spent. */
    dim?: (stack: DesignStack) => boolean;
    onpick: (stack: DesignStack, shown: DesignStack[]) => void;
    caption: Snippet<[DesignStack]>;
  }

  const {
    collection,
    narrowest = 150,
    shown = "owned",
    withMissing = false,
    dim = (stack) => stack.copies.length === 0,
    onpick,
    caption,
  }: Props = $props();
  const t = strings.browser;
  let filter = $state({ ...NO_FILTER, shown: untrack(() => shown) });
  let grid = $state<{ rewind(): void }>();

  const stacks = $derived(select(collection.stacks, filter));
  const issuers = $derived(new Map(collection.sets.map((set) => [set.id, set.issuer])));
  const faces = $derived(
    collection.stacks.filter(({ set }) => !filter.set || set === filter.set).map(({ face }) => face),
  );
  const rarities = $derived([
    ...new Set(faces.toSorted((a, b) => tier(a) - tier(b)).map((face) => face.rarity)),
  ]);
  const columns = $derived(kinds(faces));
  const wordsOf = wordsBySet();
</script>

<div class="browser">
  <div class="filters row" role="search" oninput={() => grid?.rewind()}>
    <input type="search" aria-label={t.search} placeholder={t.search} bind:value={filter.search} />
    {#if collection.sets.length > 1}
      <select aria-label={t.set} bind:value={filter.set} onchange={() => (filter.kind = filter.rarity = "")}>
        <option value="">{t.allSets}</option>
        {#each collection.sets as set (set.id)}<option value={set.id}>
            {setTitle(set, collection.sets)}
          </option>{/each}
      </select>
    {/if}
    {#if columns.length > 0}
      <select aria-label={t.kind} bind:value={filter.kind}>
        <option value="">{t.allKinds}</option>
        {#each columns as [column, values] (column)}<optgroup label={column}>
            {#each values as value (value)}<option value={kindKey(column, value)}>{value}</option>{/each}
          </optgroup>{/each}
      </select>
    {/if}
    <select aria-label={t.rarity} bind:value={filter.rarity}>
      <option value="">{t.allRarities}</option>
      {#each rarities as name (name)}<option>{name}</option>{/each}
    </select>
    {#if withMissing}
      <select aria-label={t.show} bind:value={filter.shown}>
        {#each Object.entries(t.shown) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    {/if}
    <select aria-label={t.sort} bind:value={filter.order}>
      {#each Object.entries(t.orders) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
  </div>
  <p class="visually-hidden" role="status">{t.found(stacks.length)}</p>
  {#if stacks.length > 0}
    <CardGrid
      bind:this={grid}
      label={t.label}
      items={stacks}
      key={(stack) => stack.design}
      {narrowest}
      onpick={(stack) => onpick(stack, stacks)}
      wordsOf={({ set, face }) => wordsOf(collection.sets.find(({ id }) => id === set)?.name, face)}
    >
      {#snippet children(stack)}
        <span class={["face", { spent: dim(stack), pile: stack.copies.length > 1 }]}>
          <Card face={stack.face} />
        </span>
        <TrustMark issuer={issuers.get(stack.set)} />
        <span class="caption row small">{@render caption(stack)}</span>
      {/snippet}
    </CardGrid>
  {:else}
    <Empty icon="search" {...t.noMatch}>
      <Button onclick={() => (filter = { ...NO_FILTER, shown })}>{t.clear}</Button>
    </Empty>
  {/if}
</div>

<style>
  /* It must not clip: without a GPU, a rounded clip around a scrolling grid costs five times the whole frame. */
  .browser {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    padding-bottom: 4px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }
  .filters {
    gap: 6px;
    padding: 8px;
    border-bottom: 1px solid var(--line);
    border-radius: var(--radius) var(--radius) 0 0;
    background: var(--surface);
    font-size: 0.85rem;
  }
  .filters input {
    flex: 1 0 120px;
    width: 0;
    min-height: 34px;
  }
  select {
    max-width: 170px;
    min-height: 34px;
    padding: 4px 26px 4px 8px;
    text-overflow: ellipsis;
  }
  .face {
    display: block;
    border-radius: 6% / 4.3%;
  }
  .pile {
    box-shadow:
      3px 3px var(--line-strong),
      6px 6px var(--line);
  }
  .spent {
    opacity: 0.5;
  }
  .caption {
    justify-content: center;
    gap: 8px;
    height: 26px;
    padding-top: 6px;
    font-weight: 800;
    white-space: nowrap;
  }
</style>
