<!-- @component A pool's cards, above the deck that is being made of them. Its children are more buttons for the deck. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Building, DeckRule, Face } from "../../api";
  import { announce, toast } from "../../app/feedback.svelte";
  import { confirm } from "../../app/questions";
  import Button from "../../components/Button.svelte";
  import Choice from "../../components/Choice.svelte";
  import { destination, MAIN, placesFor, placesOf } from "../../decks/sections";
  import { explainCards } from "../../solo/explaining.svelte";
  import { pools } from "../../strings/drafts";
  import { byCost, pilesOf } from "./columns";
  import CostColumns from "./CostColumns.svelte";
  import { facesIn, placesIn, spares, withCard, withoutCard } from "./deck";
  import Standing from "./Standing.svelte";
  import Supply from "./Supply.svelte";
  import type { Work } from "./work.svelte";

  interface Props {
    game: string;
    building: Building;
    rule: DeckRule;
    work: Work;
    children?: Snippet;
  }

  const { game, building, rule, work, children }: Props = $props();
  const t = pools.builder;
  explainCards(() => ({ game }));
  let filling = $state(MAIN);
  let newest = $state<string>();

  const places = $derived(placesOf(rule));
  const choices = $derived(
    places.filter(({ exclusive }) => !exclusive).map(({ name, label }) => ({ value: name, label })),
  );
  const cardsIn = (section: string) => facesIn(building, work.deck, section);
  const forMain = $derived(
    [...building.pool, ...building.basics].filter((face) => placesFor(rule, face).includes(MAIN)),
  );
  const columns = $derived(
    places.flatMap(({ name, label }) => {
      const cards = cardsIn(name);
      const columns =
        name === MAIN
          ? byCost(cards, [...forMain, ...cards], rule.cost)
          : [{ heading: label, piles: pilesOf(cards) }];
      return columns.map((column) => ({ ...column, section: name }));
    }),
  );

  function add(face: Face) {
    const [spare] = spares(building, work.deck, face);
    const section = destination(rule, face, filling, (name) => cardsIn(name).length);
    const place = places.find(({ name }) => name === section);
    if (spare === undefined || !place) return announce(t.spent(face.name));
    work.change(withCard(work.deck, spare, place));
    newest = face.name;
    announce(t.added(face.name, place.label, cardsIn(section).length));
  }

  async function suggest() {
    if (placesIn(building.suggested).length === 0) toast(t.noSuggestion, "warn");
    else if (work.isBegun) await confirm(t.sureSuggest, building.suggested, work.change);
    else work.change(building.suggested);
  }
</script>

<div class="builder">
  <Supply stock={building} deck={work.deck} cost={rule.cost} onadd={add}>
    {#if choices.length > 1}
      <span class="muted" aria-hidden="true">{t.addTo}</span>
      <Choice label={t.addTo} options={choices} bind:value={filling} />
    {/if}
  </Supply>
  <section class="panel stack" aria-label={t.deck}>
    <div class="row">
      <h2>{t.deck}</h2>
      <strong class="size">{t.size(cardsIn(MAIN).length, rule.min)}</strong>
      <Standing {work} />
      <Button icon="magic" onclick={suggest}>{t.suggest}</Button>
      {@render children?.()}
    </div>
    <CostColumns
      label={t.deck}
      {columns}
      {newest}
      ontake={(face, { section }) => work.change(withoutCard(building, work.deck, face, section))}
    />
  </section>
</div>

<style>
  .builder {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 4fr) minmax(0, 3fr) / minmax(0, 1fr);
    gap: 8px;
    min-height: 0;
  }
  section {
    --gap: 6px;
    padding: 8px 10px;
  }
  h2,
  .size {
    white-space: nowrap;
  }
</style>
