<script lang="ts">
  import type { Collection } from "../api";
  import CardLine from "../components/CardLine.svelte";
  import Icon from "../components/Icon.svelte";
  import { common } from "../strings/common";
  import { decks } from "../strings/decks";
  import { byCost, copiesOwned, type Part, type Row } from "./rows";

  interface Props {
    parts: Record<Part, Row[]>;
    binder: Collection;
    /** The part that picked cards go to. */
    target: Part;
    onremove: (part: Part, row: Row) => void;
  }

  let { parts, binder, target = $bindable(), onremove }: Props = $props();
  const t = decks.editor;
  const owned = $derived(copiesOwned(binder.stacks));
  const issuers = $derived(new Map(binder.sets.map(({ id, issuer }) => [id, issuer])));
</script>

{#snippet lines(part: Part)}
  {#each byCost(parts[part]) as row (row.design)}
    {const lacking = $derived(row.count - (owned.get(row.likeness) ?? 0))}
    <CardLine
      face={row.face}
      issuer={issuers.get(row.set)}
      label={t.takeOut(row.face.name)}
      onclick={() => onremove(part, row)}
    >
      {#if lacking > 0}<span class="lacking row">
          <Icon name="warn" size={14} />{t.lacking(lacking)}
        </span>{/if}
      {common.copies(row.count)}
    </CardLine>
  {/each}
{/snippet}

<div class="list stack scroll">
  {#if parts.main.length === 0}<p class="muted">{t.empty}</p>{/if}
  {@render lines("main")}
  {#if parts.side.length > 0}<h2 class="eyebrow">{t.side}</h2>{/if}
  {@render lines("side")}
  <label class="row muted small">
    <input
      type="checkbox"
      bind:checked={() => target === "side", (aside) => (target = aside ? "side" : "main")}
    />{t.addToSide}
  </label>
</div>

<style>
  .list {
    --gap: 3px;
    flex: 1;
  }
  p {
    margin: auto 12px;
    text-align: center;
  }
  h2,
  label {
    padding: 6px 4px 2px;
  }
  .lacking {
    gap: 3px;
    color: var(--bad);
  }
</style>
