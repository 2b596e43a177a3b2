<!-- @component Builds a deck from the packs that were drawn for this match. -->
<script lang="ts" module>
  import { SvelteMap } from "svelte/reactivity";

  /** Each match's deck, as places in its pool. It is kept while the player looks at other screens. */
  const built = new SvelteMap<string, number[]>();
</script>

<script lang="ts">
  import { call, type Face, type MatchView } from "../../api";
  import { query } from "../../api/query.svelte";
  import { announce } from "../../app/feedback.svelte";
  import { confirm } from "../../app/questions";
  import Card from "../../card/Card.svelte";
  import CardGrid from "../../collection/CardGrid.svelte";
  import Button from "../../components/Button.svelte";
  import CardLine from "../../components/CardLine.svelte";
  import Page from "../../components/Page.svelte";
  import Curve from "../../decks/Curve.svelte";
  import { byCost, type Row } from "../../decks/rows";
  import Verdict from "../../decks/Verdict.svelte";
  import { common } from "../../strings/common";
  import { decks } from "../../strings/decks";
  import { play } from "../../strings/play";

  interface Props {
    match: MatchView;
    pool: Face[];
    suggested: number[];
    onleave: () => Promise<unknown>;
  }

  const { match, pool, suggested, onleave }: Props = $props();
  const t = play.sealed;
  const id = $derived(match.id);
  const places = $derived(built.get(id) ?? []);
  const problems = query(() => call("sealed_deck_problems", { id, places }), []);

  const inDeck = $derived(rowsOf(places));
  const placesOf = ({ face }: Row) => [...pool.keys()].filter((place) => pool[place]?.name === face.name);
  const spare = (row: Row) => placesOf(row).filter((place) => !places.includes(place));

  function rowsOf(chosen: number[]): Row[] {
    const faces = chosen.flatMap((place) => pool[place] ?? []);
    const copies = (name: string) => faces.filter((face) => face.name === name).length;
    const distinct = faces.filter(
      (face, index) => faces.findIndex(({ name }) => name === face.name) === index,
    );
    return byCost(
      distinct.map((face) => ({
        design: face.name,
        likeness: face.name,
        set: "",
        face,
        count: copies(face.name),
      })),
    );
  }

  function add(row: Row) {
    built.set(id, [...places, ...spare(row).slice(0, 1)]);
    announce(decks.editor.added(row.face.name, places.length));
  }

  function remove(row: Row) {
    const gone = placesOf(row).find((place) => places.includes(place));
    built.set(
      id,
      places.filter((place) => place !== gone),
    );
  }

  async function suggest() {
    if (places.length === 0) built.set(id, suggested);
    else await confirm(t.sureSuggest, { id, suggested }, (held) => built.set(held.id, held.suggested));
  }
</script>

<Page title={t.title}>
  {#snippet tools()}<Button icon="leave" onclick={onleave}>{play.room.leave}</Button>{/snippet}
  <div class="builder">
    <CardGrid
      label={t.pool}
      items={rowsOf([...pool.keys()])}
      key={(row) => row.design}
      narrowest={140}
      onpick={add}
    >
      {#snippet children(row)}
        <span class={["picture", { spent: spare(row).length === 0 }]}><Card face={row.face} /></span>
        <span class="caption line muted small">{t.left(spare(row).length)}</span>
      {/snippet}
    </CardGrid>
    <section class="panel stack" aria-label={t.deck}>
      <div class="row">
        <h2 class="grow">{t.deck}</h2>
        <strong>{t.size(places.length, match.game.deck?.min ?? 0)}</strong>
      </div>
      <Curve rows={inDeck} column={match.game.deck?.cost ?? null} />
      <div class="list stack scroll">
        {#each inDeck as row (row.design)}
          <CardLine face={row.face} label={decks.editor.takeOut(row.face.name)} onclick={() => remove(row)}>
            {common.copies(row.count)}
          </CardLine>
        {:else}
          <p class="muted">{t.empty}</p>
        {/each}
      </div>
      {#if places.length > 0}<Verdict faults={problems.value ?? []} />{/if}
      <Button icon="magic" onclick={suggest}>{t.suggest}</Button>
      <Button
        kind="primary"
        disabled={problems.value?.length !== 0}
        onclick={() => call("submit_deck", { id, places })}
      >
        {t.submit}
      </Button>
    </section>
  </div>
</Page>

<style>
  .builder {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(290px, 25vw, 360px);
    gap: 14px;
    min-height: 0;
  }
  section {
    --gap: 8px;
    padding: 12px;
  }
  .list {
    --gap: 3px;
    flex: 1;
  }
  .picture {
    display: block;
  }
  .spent {
    opacity: 0.4;
  }
  .caption {
    margin-top: 4px;
    text-align: center;
  }
</style>
