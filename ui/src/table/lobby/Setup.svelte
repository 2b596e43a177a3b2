<!-- @component Everything that a host decides before the table opens. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { call, type GameInfo } from "../../api";
  import { query } from "../../api/query.svelte";
  import Choice from "../../components/Choice.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Form from "../../components/Form.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Notice from "../../components/Notice.svelte";
  import Switch from "../../components/Switch.svelte";
  import FormatChoice from "../../decks/FormatChoice.svelte";
  import { play } from "../../strings/play";
  import { proxies as words } from "../../strings/proxies";
  import { BOTS, CLOCKS, listsOf, practice, type Plans } from "../plans";
  import Banner from "./Banner.svelte";
  import DeckChoice from "./DeckChoice.svelte";
  import ListsChoice from "./ListsChoice.svelte";
  import Options from "./Options.svelte";
  import Origin from "./Origin.svelte";
  import ProxyChoice from "./ProxyChoice.svelte";
  import RefereeChoice, { type Refereeing } from "./RefereeChoice.svelte";
  import SeriesChoice from "./SeriesChoice.svelte";
  import SetChoice from "./SetChoice.svelte";
  import StrengthChoice from "./StrengthChoice.svelte";

  const REFEREES_CLOCK = 120;
  /** The only dealer that can keep a list secret. */
  const HIDING_DEALER = "elgamal";

  interface Props {
    game: GameInfo;
    /** The set to begin with, for a game that takes one. */
    folder?: string;
    /** Begins with bots for opponents. */
    alone?: boolean;
    /** Begins as a table for the club's lobby. */
    atClub?: boolean;
    onopen: (plans: Plans) => Promise<unknown>;
  }

  const { game, folder, alone, atClub = false, onopen }: Props = $props();
  const t = play.setup;
  const labelled = <Key extends "friends" | "bots">(...keys: Key[]) =>
    keys.map((value) => ({ value, label: t[value] }));

  let against = $state<"friends" | "bots">(untrack(() => (alone ? "bots" : "friends")));
  let seats = $state(untrack(() => game.seats[0]));
  let options = $state.raw<Record<string, string>>({});
  let bestOf = $state(1);
  let lists = $state(untrack(() => listsOf(game)[0]));
  let sealed = $state(false);
  let proxies = $state(untrack(() => game.takes_a_set));
  let set = $state(untrack(() => folder));
  let format = $state<string | null>(null);
  let proxyChoice = $state<ProxyChoice>();
  let skill = $state<keyof typeof BOTS>("normal");
  let clock = $state<number | null>(null);
  let refereeing = $state<Refereeing>("none");
  let listed = $state(untrack(() => atClub));
  let deck = $state<string | null>(null);
  let wantedDealer = $state<string>();

  const online = $derived(against === "friends");
  const referee = $derived(online ? refereeing : "none");
  const sits = $derived(referee !== "me");
  const clockSeconds = $derived(referee === "none" ? clock : (clock ?? REFEREES_CLOCK));
  const dealers = $derived(
    game.dealers.filter(
      (dealer) => dealer.seats.includes(seats) && (lists === "open" || dealer.name === HIDING_DEALER),
    ),
  );
  const dealer = $derived(dealers.find(({ name }) => name === wantedDealer) ?? dealers[0]);

  const choosesProxies = $derived(proxies && !sealed && (!game.takes_a_set || set !== undefined));
  /** Only what bears on the decks, so that no other choice has a folder read again. */
  const table = $derived({
    kind: "planned",
    plan: { ...practice(game).plan, seats, set, format: format ?? undefined },
  } as const);
  const offer = query(async () =>
    choosesProxies ? { set, ...(await call("proxy_offer", { table })) } : undefined,
  );

  function open() {
    const plan = {
      game: game.id,
      seats,
      dealer: dealer?.name ?? null,
      options,
      lists,
      best_of: bestOf,
      sealed,
      proxies: choosesProxies,
      set,
      format: format ?? undefined,
      bots: online ? 0 : null,
      bot_style: BOTS[skill],
      clock_seconds: online ? clockSeconds : null,
      referee: referee === "me",
      listed: online && listed,
    };
    // Until another set has been read, the deck on show is still the last one's.
    const chosen = offer.value?.set === set ? proxyChoice?.chosen() : undefined;
    const cards = choosesProxies ? { deck: null, ...chosen } : { deck: sealed ? null : deck };
    return onopen({ plan, seat: { ...cards, bot: null, accepts_rules: online }, booked: referee === "club" });
  }
</script>

{#snippet proxyDeck()}
  <Loaded query={offer}>
    {#snippet children(offer)}{#if offer && game.deck}<ProxyChoice
          bind:this={proxyChoice}
          {table}
          {offer}
          rule={game.deck}
          {format}
          secret={lists === "secret"}
        />{/if}{/snippet}
  </Loaded>
{/snippet}

<Dialog screen="setup" title={t.title(game.name)} width={860}>
  <Form action={online ? t.open : t.start} onsubmit={open}>
    {#if online}<Origin {game} />{/if}
    {#if game.takes_a_set}
      <div class="halves">
        <div class="stack">
          <SetChoice
            bind:set={() => set, (other) => ([set, format] = [other, null])}
            name={offer.value?.set_name}
          />
          {#if choosesProxies && sits}{@render proxyDeck()}{/if}
        </div>
        <div class="set stack">
          <Banner faces={offer.value?.faces ?? []} height={104} />
          <p class="muted small">{words.set.hint}</p>
        </div>
      </div>
    {/if}
    <div class="halves">
      <div class="stack">
        {#if !atClub}<div class="row">
            <strong class="grow">{t.against}</strong>
            <Choice label={t.against} options={labelled("friends", "bots")} bind:value={against} />
          </div>{/if}
        {#if online}
          <label class="row">
            <strong class="grow">{t.clock}</strong>
            <select bind:value={() => clockSeconds, (chosen) => (clock = chosen)}>
              {#if referee === "none"}<option value={null}>{t.noClock}</option>{/if}
              {#each CLOCKS as seconds (seconds)}<option value={seconds}>{t.minutes(seconds)}</option>{/each}
            </select>
          </label>
        {:else}
          <StrengthChoice bind:strength={skill} />
        {/if}
        <Options {game} bind:seats bind:options />
        <FormatChoice formats={offer.value?.formats ?? game.formats} bind:format />
        {#if game.can_play_sealed}<Switch
            {...t.sealed}
            checked={sealed}
            onchange={(on) => (sealed = on)}
          />{/if}
        {#if game.deck && !game.takes_a_set && !sealed}
          <Switch {...words.allow} checked={proxies} onchange={(on) => (proxies = on)} />
          {#if proxies && sits}{@render proxyDeck()}{:else if sits}<DeckChoice
              {game}
              {format}
              lending={!online}
              bind:deck
            />{/if}
        {/if}
      </div>
      <div class="stack">
        {#if online}<RefereeChoice bind:refereeing bind:listed />{/if}
        <SeriesChoice bind:bestOf />
        <ListsChoice {game} bind:lists />
        <fieldset class="dealers stack">
          <legend><strong>{t.dealer}</strong> <span class="muted small">{t.dealerHint}</span></legend>
          {#each dealers as { name, title, summary } (name)}
            <label class="tile">
              <input
                type="radio"
                name="dealer"
                checked={name === dealer?.name}
                onchange={() => (wantedDealer = name)}
              />
              <span class="grow">
                <strong class="line">{title}</strong><span class="muted small">{summary}</span>
              </span>
            </label>
          {/each}
          {#if dealer?.warning}<Notice tone="warn">{dealer.warning}</Notice>{/if}
        </fieldset>
      </div>
    </div>
  </Form>
</Dialog>

<style>
  .set {
    --gap: 4px;
  }
  .dealers {
    --gap: 6px;
  }
  legend {
    padding: 6px 0 8px;
  }
  .tile {
    padding: 6px 12px;
    line-height: 1.2;
    cursor: pointer;
  }
  .tile:has(:checked) {
    border-color: var(--accent);
  }
</style>
