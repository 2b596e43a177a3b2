<!-- @component One design at full size, with the player's copies of it. -->
<script lang="ts">
  import type { DesignStack } from "../api";
  import Card from "../card/Card.svelte";
  import { shownValues } from "../card/words";
  import { myMarks } from "../club/market/marks.svelte";
  import SpareMark from "../club/market/SpareMark.svelte";
  import WantMark from "../club/market/WantMark.svelte";
  import Badge from "../components/Badge.svelte";
  import Button from "../components/Button.svelte";
  import Dialog from "../components/Dialog.svelte";
  import CardWarnings from "../provenance/CardWarnings.svelte";
  import { showHistory } from "../provenance/show";
  import { wordsBySet } from "../solo/explaining.svelte";
  import { collection } from "../strings/collection";
  import { common } from "../strings/common";
  import TrustNotice from "../workshop/TrustNotice.svelte";
  import type { SetName } from "./traits";

  const PAGE = 20;

  interface Props {
    leafAt: (place: number) => { stack: DesignStack; set?: SetName };
    /** Where to start among the `count` cards that the player can leaf through. */
    first: number;
    count: number;
  }

  const { leafAt, first, count }: Props = $props();
  const t = collection.detail;
  let place = $derived(first);
  const { stack, set } = $derived(leafAt(place));
  const { face, copies } = $derived(stack);
  const marks = myMarks();
  const wordsOf = wordsBySet();
  let listed = $state(PAGE);

  function leaf(step: number) {
    [place, listed] = [(place + step + count) % count, PAGE];
  }

  function leafByKey({ key }: KeyboardEvent) {
    if (key === "ArrowLeft") leaf(-1);
    if (key === "ArrowRight") leaf(1);
  }
</script>

<Dialog screen="card" title={face.name} width={900} onkeydown={leafByKey}>
  {#snippet tools()}
    {#if count > 1}
      <Button kind="quiet" icon="previous-page" label={t.previous} repeats onclick={() => leaf(-1)} />
      <span class="muted small" role="status">
        {t.place(place + 1, count)}<span class="visually-hidden">{face.name}</span>
      </span>
      <Button kind="quiet" icon="next-page" label={t.next} repeats onclick={() => leaf(1)} />
    {/if}
  {/snippet}
  <div class="detail">
    <div class="card"><Card {face} upright /></div>
    <div class="stack grow">
      <div>
        <p class="eyebrow">{[face.rarity, face.look.type_line].filter(Boolean).join(" · ")}</p>
        {#if set}<p class="muted">{t.from(set.name, set.issuer.name)}</p>{/if}
      </div>
      {#if face.text}<p class="text">{face.text}</p>{/if}
      {#each wordsOf(set?.name, face) as [word, meaning] (word)}
        <p class="small"><strong>{word}.</strong> {meaning}</p>
      {/each}
      {#if face.look.flavour}<p class="muted"><em>{face.look.flavour}</em></p>{/if}
      <dl class="row wrap">
        {#each shownValues(face) as [column, value], index (index)}
          <div>
            <dt class="eyebrow">{column}</dt>
            <dd>{value}</dd>
          </div>
        {/each}
      </dl>
      {#if set}<TrustNotice issuer={set.issuer} />{/if}
      <WantMark {marks} {stack} />
      {#if copies.length > 0}<h3>{t.yours(copies.length)}</h3>{:else}<p>{t.missing}</p>{/if}
      {#each copies.slice(0, listed) as { id, serial, pending, locked_by } (id)}
        <div class="tile wrap">
          <strong>{common.serial(serial)}</strong>
          {#if pending}<Badge tone="warn" icon="clock">{collection.browser.waiting}</Badge>
          {:else}<span title={t.finalHint}><Badge tone="good" icon="seal">{t.final}</Badge></span>{/if}
          {#if locked_by}<Badge icon="lock">{t.locked}</Badge>{/if}
          <span class="grow"></span>
          <SpareMark {marks} {id} {serial} />
          <Button size="small" icon="history" label={t.historyOf(serial)} onclick={() => showHistory(id)}>
            {t.history}
          </Button>
          {#if pending}<p class="why muted small">{pending.explanation}</p>{/if}
          <CardWarnings card={id} />
        </div>
      {/each}
      {#if copies.length > listed}<Button onclick={() => (listed += PAGE)}>
          {t.more(copies.length - listed)}
        </Button>{/if}
    </div>
  </div>
</Dialog>

<style>
  .detail {
    display: flex;
    align-items: flex-start;
    gap: 26px;
  }
  .card {
    position: sticky;
    top: 0;
    flex: none;
    width: min(54vh, 28rem);
  }
  .text {
    white-space: pre-line;
  }
  dl {
    gap: 8px 24px;
  }
  dd {
    font-size: 1.3rem;
    font-weight: 800;
  }
  .tile {
    gap: 4px 10px;
    padding: 6px 10px;
  }
  .why {
    width: 100%;
  }
</style>
