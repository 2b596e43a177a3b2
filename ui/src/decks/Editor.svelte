<!-- @component The deck builder. Every change is shown at once and saved behind it, in order. -->
<script lang="ts">
  import { untrack } from "svelte";

  import {
    call,
    type Collection,
    type DeckDraft,
    type DeckView,
    type DesignStack,
    type GameInfo,
  } from "../api";
  import { query } from "../api/query.svelte";
  import { announce, report, toast } from "../app/feedback.svelte";
  import { confirm } from "../app/questions";
  import { go } from "../app/route.svelte";
  import Browser from "../collection/Browser.svelte";
  import Button from "../components/Button.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Page from "../components/Page.svelte";
  import { explainCards } from "../solo/explaining.svelte";
  import { collection } from "../strings/collection";
  import { common } from "../strings/common";
  import { decks } from "../strings/decks";
  import Curve from "./Curve.svelte";
  import DeckList from "./DeckList.svelte";
  import DeckTools from "./DeckTools.svelte";
  import FormatChoice from "./FormatChoice.svelte";
  import { formatOf, gameOf, isSetOf } from "./game";
  import HidesAmong from "./HidesAmong.svelte";
  import { allRows, cardsOf, type Parts, partsOf, placesShown, withChange } from "./parts";
  import { copiesIn, copiesOwned, type Row, size } from "./rows";
  import { Saver } from "./saver";
  import { destination, MAIN } from "./sections";
  import Verdict from "./Verdict.svelte";

  interface Props {
    deck: DeckView;
    games?: GameInfo[];
    /** The deck turned out to have been changed or deleted elsewhere. */
    onstale: () => void;
  }

  const { deck, games = [], onstale }: Props = $props();
  const t = decks.editor;
  let parts = $state.raw(untrack(() => partsOf(deck)));
  let headed = untrack(() => deck.headed);
  let chosenGame = $state.raw(untrack(() => deck.game));
  let target = $state(MAIN);
  const saver = new Saver(
    untrack(() => deck),
    (draft, replaces) => call("save_deck", { draft, replaces }),
    async (refusal) => {
      report(refusal);
      const kept = await call("deck", { name: deck.name }).catch(() => undefined);
      if (kept) [parts, headed, chosenGame] = [partsOf(kept), kept.headed, kept.game];
      if (gameId) void sortFor(gameId);
      onstale();
      return kept;
    },
  );

  const mine = query(() => call("collection", { owner: null }));
  const copies = $derived(copiesOwned(mine.value?.stacks ?? []));
  const game = $derived(mine.value && gameOf(games, chosenGame, allRows(parts), mine.value));
  const gameId = $derived(game?.id);
  explainCards(() => ({ game: gameId }));
  const format = $derived(game && formatOf(game, chosenGame));
  const formatName = $derived(format?.name ?? null);
  const limits = query(async () => {
    const designs = mine.value?.stacks.map(({ design }) => design) ?? [];
    const unusual = gameId ? await call("card_limits", { game: gameId, format: formatName, designs }) : [];
    return new Map(unusual.map(({ design, count }) => [design, count]));
  }, []);
  /** As text, so that only a change to those sections asks the game about every card again. */
  const openCards = $derived(
    JSON.stringify(Object.entries(cardsOf(parts).sections ?? {}).filter(([name]) => isOpen(name))),
  );
  const objections = query(async () => {
    void openCards;
    const designs = mine.value?.stacks.map(({ design }) => design) ?? [];
    return gameId ? call("card_objections", { game: gameId, draft: untrack(draft), designs }) : undefined;
  }, []);
  const places = $derived(placesShown(parts, game?.deck, format?.size));
  const verdict = query(
    async () => game && call("judge_deck", { game: game.id, format: formatName, draft: draft() }),
    [],
  );
  $effect(() => {
    const id = gameId;
    if (id) untrack(() => void sortFor(id));
  });

  const objection = ({ design }: DesignStack) => objections.value?.[design];
  const sizeOf = (place: string) => size(parts[place] ?? []);
  const used = ({ likeness }: DesignStack) => copiesIn(allRows(parts), likeness);
  const owned = ({ likeness }: DesignStack) => copies.get(likeness) ?? 0;
  const limit = ({ design }: DesignStack) => limits.value?.get(design);

  function isOpen(section: string): boolean {
    return game?.deck?.sections.some(({ name, open }) => open && name === section) ?? false;
  }

  function describe(stack: DesignStack): string {
    const [most, inDeck] = [limit(stack), used(stack)];
    if (most === 0) return t.limit(0);
    if (objection(stack) && inDeck === 0) return t.ruledOut;
    const count = inDeck > 0 ? t.used(inDeck, owned(stack)) : common.copies(stack.copies.length);
    return most === undefined ? count : `${count}, ${t.limit(most)}`;
  }

  function gameFirst({ sets, stacks }: Collection): DesignStack[] {
    const own = new Set(sets.filter(({ name }) => game && isSetOf(game, name)).map(({ id }) => id));
    return stacks.toSorted((a, b) => Number(own.has(b.set)) - Number(own.has(a.set)));
  }

  function draft(): DeckDraft {
    return { name: deck.name, ...cardsOf(parts), headed, game: chosenGame };
  }

  const save = () => saver.save(draft());

  /** Puts the cards in a game's sections. While that game is only a guess, nothing is saved. */
  async function sortFor(id: string): Promise<void> {
    const before = parts;
    const sorted = await call("sort_deck", { game: id, draft: draft() }).catch(() => undefined);
    if (!sorted || id !== gameId) return;
    if (parts !== before) return sortFor(id);
    if (!places.some(({ name, exclusive }) => name === target && !exclusive)) target = MAIN;
    [parts, headed] = [partsOf(sorted), sorted.headed];
    const hasMoved = places.some(({ name }) => sizeOf(name) !== size(before[name] ?? []));
    if (hasMoved && chosenGame) save();
  }

  function choose(id: string, format: string | null) {
    const game = games.find((game) => game.id === id);
    chosenGame = game ? { id, name: game.name, format } : null;
    save();
  }

  function change(changed: Parts) {
    parts = changed;
    save();
  }

  /** A section of one card takes the new one in place of its own, which goes where that came from. */
  function put(card: Omit<Row, "count">, to: string, from?: string) {
    const place = places.find(({ name }) => name === to);
    const [displaced] = place?.max === 1 && sizeOf(to) === 1 ? (parts[to] ?? []) : [];
    let changed = from ? withChange(parts, from, card, -1) : parts;
    if (displaced) changed = withChange(changed, to, displaced, -1);
    if (displaced && from) changed = withChange(changed, from, displaced, 1);
    change(withChange(changed, to, card, 1));
    announce(t.addedTo(card.face.name, place?.label ?? to, sizeOf(to)));
  }

  function add(stack: DesignStack) {
    if (game && limit(stack) === 0)
      return toast(t.notAllowed(stack.face.name, formatName ?? game.name), "info");
    const reason = objection(stack);
    if (reason) return toast(reason, "info");
    if (used(stack) >= owned(stack)) return toast(t.allUsed(stack.face.name), "info");
    put(stack, game?.deck ? destination(game.deck, stack.face, target, sizeOf) : target);
  }

  async function buildForMe(game: string) {
    const built = await call("build_deck", { game, format: formatName, draft: draft() });
    const take = (built: DeckView) => {
      headed = built.headed;
      change(partsOf(built));
    };
    if (sizeOf(MAIN) === 0) take(built);
    else await confirm(t.sureAuto, built, take);
  }

  async function practise() {
    await saver.saved;
    go({ screen: "play", intent: { kind: "practice", deck: deck.name } });
  }
</script>

<Page screen="deck-builder" title={deck.name}>
  {#snippet tools()}<DeckTools name={deck.name} saved={() => saver.saved} />{/snippet}
  <Loaded query={mine}>
    {#snippet children(binder)}
      <div class="editor">
        {#if binder.sets.length > 0}
          <Browser
            collection={{ ...binder, stacks: gameFirst(binder) }}
            narrowest={140}
            dim={(stack) =>
              limit(stack) === 0 || objection(stack) !== undefined || used(stack) >= owned(stack)}
            onpick={add}
          >
            {#snippet caption(stack)}{describe(stack)}{/snippet}
          </Browser>
        {:else}
          <Empty icon="booster" {...t.noCards}>
            <Button kind="primary" onclick={() => go({ screen: "boosters" })}>{collection.toBoosters}</Button>
          </Empty>
        {/if}
        <section class="panel stack" aria-label={t.main}>
          {#if game?.deck}
            <select
              aria-label={t.game}
              value={game.id}
              onchange={(event) => choose(event.currentTarget.value, null)}
            >
              {#each games as { id, name } (id)}<option value={id}>{name}</option>{/each}
            </select>
            <FormatChoice
              formats={game.formats}
              bind:format={() => formatName, (name) => choose(game.id, name)}
            />
            <div class={{ optional: game.deck.sections.length > 0 }}>
              <Curve rows={parts[MAIN] ?? []} column={game.deck.cost} />
            </div>
          {/if}
          <DeckList
            {parts}
            {places}
            rule={game?.deck}
            {binder}
            bind:target
            onchange={change}
            onmove={(row, from, to) => put(row, to, from)}
          />
          {#if game}
            {const faults = $derived(
              [deck.problem, verdict.error, ...(verdict.value?.problems ?? [])].filter(
                (fault) => typeof fault === "string",
              ),
            )}
            {const hiding = $derived(verdict.value?.hiding)}
            {#if sizeOf(MAIN) > 0 && (verdict.value || verdict.error)}<Verdict {faults} />{/if}
            {#if hiding}<HidesAmong pool={hiding.among} cards={hiding.cards} />{/if}
            <div class="actions">
              <Button icon="magic" onclick={() => buildForMe(game.id)}>{t.auto}</Button>
              <Button kind="primary" disabled={faults.length > 0} onclick={practise}>{t.practise}</Button>
            </div>
          {/if}
        </section>
      </div>
    {/snippet}
  </Loaded>
</Page>

<style>
  .editor {
    display: flex;
    flex: 1;
    gap: 14px;
    min-height: 0;
  }
  section {
    --gap: 8px;
    flex: none;
    width: clamp(300px, 25vw, 380px);
    padding: 10px;
  }
  select {
    flex: none;
  }
  /* In a low window, the sections need the curve's room. */
  @media (height < 700px) {
    .optional {
      display: none;
    }
  }
  .actions {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
</style>
