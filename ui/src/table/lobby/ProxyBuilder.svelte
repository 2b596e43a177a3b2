<!-- @component Builds a deck from any cards of a table's set. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { call, type DeckRule, type Face, type ProxyTable } from "../../api";
  import { query } from "../../api/query.svelte";
  import { thisDialog } from "../../app/dialogs.svelte";
  import { announce } from "../../app/feedback.svelte";
  import Card from "../../card/Card.svelte";
  import CardGrid from "../../collection/CardGrid.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Curve from "../../decks/Curve.svelte";
  import { destination, MAIN, placesFor, placesOf } from "../../decks/sections";
  import Sections from "../../decks/Sections.svelte";
  import Verdict from "../../decks/Verdict.svelte";
  import { explainer, explainSet } from "../../solo/explaining.svelte";
  import { decks } from "../../strings/decks";
  import { finder } from "../../strings/fold";
  import { proxies } from "../../strings/proxies";
  import { allOf, NO_PROXIES, partsOf, type Proxies, rowsOf, sizeOf, withCopies } from "./proxies";
  import ProxyHiding from "./ProxyHiding.svelte";

  interface Props {
    table: ProxyTable;
    rule: DeckRule;
    /** The main deck's, if a format changes it. */
    size?: [number, number];
    secret: boolean;
    start: Proxies;
    /** Hears every change, so that closing the dialog loses nothing. */
    onchange: (deck: Proxies) => void;
  }

  const { table, rule, size, secret, start, onchange }: Props = $props();
  const t = proxies.builder;
  const { close } = thisDialog();
  let deck = $state.raw(untrack(() => start));
  let target = $state(MAIN);
  let search = $state("");
  const offer = query(
    () => call("proxy_offer", { table }),
    untrack(() => (table.kind === "open" ? ["match"] : [])),
  );
  explainSet(() => offer.value?.set_name);
  const explain = explainer();
  const problems = query(() => call("proxy_deck_problems", { table, ...deck }), []);
  const all = $derived(allOf(deck));
  const finds = $derived(finder(search));

  const change = (next: Proxies) => onchange((deck = next));
  const isFound = ({ name, text }: Face) => finds(`${name} ${text}`);
  // A stranger's set may give two cards one name.
  const distinct = (faces: Face[]) => [...new Map(faces.map((face) => [face.name, face])).values()];

  function add(face: Face) {
    const cardsIn = (section: string) => sizeOf(new Map(partsOf(deck)).get(section) ?? []);
    change(withCopies(deck, destination(rule, face, target, cardsIn), face.name, 1));
    announce(decks.editor.added(face.name, sizeOf(all)));
  }
</script>

<Dialog screen="proxy-builder" title={t.title} width={1400}>
  {#snippet tools()}<input
      type="search"
      aria-label={t.search}
      placeholder={t.search}
      bind:value={search}
    />{/snippet}
  <div class="bench">
    <Loaded query={offer}>
      {#snippet children({ faces })}
        <CardGrid
          label={t.pool}
          items={distinct(faces.filter(isFound))}
          key={(face) => face.name}
          narrowest={140}
          onpick={add}
          wordsOf={explain.words}
        >
          {#snippet children(face)}
            <Card {face} />
            <span class="caption line muted small">
              {t.inDeck(sizeOf(all.filter(([name]) => name === face.name)))}
            </span>
          {/snippet}
        </CardGrid>
        <section class="panel stack" aria-label={t.deck}>
          <Curve rows={rowsOf(faces, deck.cards)} column={rule.cost} />
          <Sections
            places={placesOf(rule, size)}
            parts={Object.fromEntries(
              partsOf(deck).map(([section, cards]) => [section, rowsOf(faces, cards)]),
            )}
            hint={t.empty}
            bind:target
            allowed={({ face }) => placesFor(rule, face)}
            onremove={(section, { design }) => change(withCopies(deck, section, design, -1))}
            onmove={({ design }, from, to) =>
              change(withCopies(withCopies(deck, from, design, -1), to, design, 1))}
          />
          {#if all.length > 0}<Verdict
              faults={problems.error ? [problems.error] : (problems.value ?? [])}
            />{/if}
          {#if secret}<ProxyHiding {table} {rule} {deck} />{/if}
          <div class="row">
            <Button icon="delete" disabled={all.length === 0} onclick={() => change(NO_PROXIES)}>
              {t.clear}
            </Button>
            <span class="grow"></span>
            <Button kind="primary" onclick={close}>{t.done}</Button>
          </div>
        </section>
      {/snippet}
    </Loaded>
  </div>
</Dialog>

<style>
  .bench {
    display: flex;
    gap: 14px;
    height: calc(100vh - 140px);
  }
  section {
    --gap: 8px;
    flex: none;
    width: clamp(290px, 25vw, 360px);
    padding: 12px;
  }
  .caption {
    margin-top: 4px;
    text-align: center;
  }
  input {
    width: 260px;
  }
</style>
