<!-- @component A set that has just been imported: its cards, what went amiss, and what to do with it. -->
<script lang="ts">
  import type { ImportedSet } from "../api";
  import { copy } from "../app/departures";
  import { thisDialog } from "../app/dialogs.svelte";
  import { shareBack } from "../card/back";
  import Card from "../card/Card.svelte";
  import CardGrid from "../collection/CardGrid.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Notice from "../components/Notice.svelte";
  import { workshop } from "../strings/workshop";
  import { playSet } from "../table/lobby/openTable";
  import { askToPublish } from "./publish";

  const { imported }: { imported: ImportedSet } = $props();
  const { name, folder, faces, deck, warnings } = $derived(imported);
  const { close } = thisDialog();
  const t = workshop.imported;
  const back = $derived(faces[0]?.look.back);
  /** The set's own back follows its cards. */
  const items = $derived([...faces, ...(back ? [null] : [])]);
  let picked = $derived(items[0]);

  shareBack(() => back);

  function play() {
    const set = folder;
    close();
    return playSet(set);
  }
</script>

<Dialog screen="imported" title={name} width={980}>
  <p>{t.summary(faces.length, deck)}</p>
  {#if warnings.length > 0}
    <Notice tone="warn">
      {#each warnings as warning, index (index)}<p class="warning small">{warning}</p>{/each}
    </Notice>
  {/if}
  <div class="cards">
    <CardGrid
      label={t.cards}
      {items}
      key={(face) => face?.name ?? ""}
      narrowest={104}
      onpick={(face) => (picked = face)}
    >
      {#snippet children(face)}
        <Card {face} />
        <span class="caption clip small" aria-hidden="true">{face?.name ?? t.back}</span>
      {/snippet}
    </CardGrid>
    <div class="picked" aria-hidden="true"><Card face={picked} upright /></div>
  </div>
  {#snippet actions()}
    <Button kind="quiet" icon="copy" onclick={() => copy(folder)}>{t.copyFolder}</Button>
    <span class="grow"></span>
    <Button icon="seal" onclick={() => askToPublish(folder)}>{t.publish}</Button>
    <Button kind="primary" icon="play" onclick={play}>{t.play}</Button>
  {/snippet}
</Dialog>

<style>
  .cards {
    --height: min(56vh, 28rem);
    display: grid;
    flex: none;
    grid-template: var(--height) / minmax(0, 1fr) calc(var(--height) / 1.4);
    gap: 14px;
  }
  .picked {
    align-self: center;
  }
  .caption {
    display: block;
    padding-top: 4px;
    text-align: center;
  }
  .warning {
    overflow-wrap: anywhere;
  }
  .warning::first-letter {
    text-transform: uppercase;
  }
</style>
