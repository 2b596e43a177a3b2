<!-- @component Everything that an organiser decides before entries open. -->
<script lang="ts">
  import {
    call,
    type EventDecks,
    type EventSystem,
    type GameInfo,
    type Lists,
    type PrizePlan,
  } from "../../api";
  import { query } from "../../api/query.svelte";
  import { go } from "../../app/route.svelte";
  import Choice from "../../components/Choice.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Switch from "../../components/Switch.svelte";
  import FormatChoice from "../../decks/FormatChoice.svelte";
  import { events } from "../../strings/events";
  import { play } from "../../strings/play";
  import ListsChoice from "../../table/lobby/ListsChoice.svelte";
  import Options from "../../table/lobby/Options.svelte";
  import Origin from "../../table/lobby/Origin.svelte";
  import SeriesChoice from "../../table/lobby/SeriesChoice.svelte";
  import SetChoice from "../../table/lobby/SetChoice.svelte";
  import { BOTS, CLOCKS, listsOf, richestGames } from "../../table/plans";
  import Prizes from "./Prizes.svelte";

  const SYSTEMS: EventSystem[] = ["swiss", "round-robin", "knockout"];
  const MOST_PLAYERS = { swiss: 512, "round-robin": 32, knockout: 512 };
  const PAUSES = [30, 60, 120, 300];
  const BUILDING_TIMES = [300, 600, 1200, 1800];

  const t = events.setup;
  const { minutes } = play.setup;
  const games = query(
    async () => (await richestGames()).filter(({ seats }) => seats[0] <= 2 && seats[1] >= 2),
    [],
  );

  let name = $state("");
  let wantedGame = $state<string>();
  let set = $state<string>();
  let players = $state(8);
  let system = $state<EventSystem>("swiss");
  let rounds = $state<number | null>(null);
  let bestOf = $state(1);
  let clock = $state(120);
  let pause = $state<number | null>(30);
  let building = $state(1200);
  let packs = $state<number | null>(null);
  let startsWhenFull = $state(true);
  let prizes = $state.raw<PrizePlan[]>([]);

  const game = $derived(games.value?.find(({ id }) => id === wantedGame) ?? games.value?.[0]);
  const kinds = $derived(game ? decksOf(game) : []);
  // Each of these begins afresh with another game.
  let decks = $derived<EventDecks>(kinds[0] ?? "constructed");
  let lists = $derived<Lists>(game ? listsOf(game)[0] : "open");
  let format = $derived<string | null>((void game, null));
  let options = $derived<Record<string, string>>((void game, {}));

  /** Fewer would not make a deck. */
  const fewestPacks = query(async () => {
    const source = game?.takes_a_set ? set : game?.id;
    if (decks !== "drafted" || !source) return undefined;
    const plan = { set: source, seats: 2, bots: 0, practice: false, sealed: false, bot_style: BOTS.easy };
    const { deck_size, pack_size } = await call("draft_offer", { plan });
    return Math.max(1, Math.ceil((deck_size ?? 0) / pack_size));
  }, []);

  function decksOf({ deck, takes_a_set, can_play_sealed }: GameInfo): EventDecks[] {
    if (!deck) return [];
    if (takes_a_set) return ["proxies", "drafted"];
    return can_play_sealed ? ["constructed", "proxies", "sealed", "drafted"] : ["constructed", "proxies"];
  }

  async function organise({ id, takes_a_set }: GameInfo) {
    const plan = {
      name: name.trim(),
      game: id,
      set: takes_a_set ? set : undefined,
      format: format ?? undefined,
      players,
      starts_when_full: startsWhenFull,
      system,
      rounds: system === "swiss" ? (rounds ?? undefined) : undefined,
      best_of: bestOf,
      clock_seconds: clock,
      decks,
      packs: decks === "drafted" ? (packs ?? undefined) : undefined,
      lists,
      options,
      building_seconds: building,
      pause_seconds: pause ?? undefined,
      prizes,
    };
    go({ screen: "club", event: (await call("organise_event", { plan })).summary.id });
  }
</script>

{#snippet heading(words: string)}<strong class="grow">{words}</strong>{/snippet}
{#snippet times(all: number[])}
  {#each all as seconds (seconds)}<option value={seconds}>{minutes(seconds)}</option>{/each}
{/snippet}

<Dialog screen="organise" title={t.open} width={940}>
  <div class="plan">
    <Form action={t.action} onsubmit={async () => game && organise(game)}>
      <div class="halves">
        <div class="stack">
          <Field label={t.name}><input required placeholder={t.example} bind:value={name} /></Field>
          <Loaded query={games}>
            {#snippet children(games)}
              <label class="row">
                {@render heading(t.game)}
                <select bind:value={() => game?.id, (id) => (wantedGame = id)}>
                  {#each games as { id, name } (id)}<option value={id}>{name}</option>{/each}
                </select>
              </label>
            {/snippet}
          </Loaded>
          {#if game}
            <Origin {game} />
            {#if game.takes_a_set}<SetChoice bind:set />{/if}
            {#if kinds.length > 1}
              <div class="row">
                {@render heading(t.decks)}
                <Choice
                  label={t.decks}
                  options={kinds.map((value) => ({ value, label: events.decks[value] }))}
                  bind:value={decks}
                />
              </div>
            {/if}
            {#if decks === "drafted"}
              <label class="row">
                {@render heading(t.packs)}<input
                  type="number"
                  min={fewestPacks.value ?? 1}
                  max="6"
                  placeholder={t.enough}
                  bind:value={packs}
                />
              </label>
            {/if}
            {#if decks === "drafted" || decks === "sealed"}
              <label class="row">
                {@render heading(t.building)}<select bind:value={building}>
                  {@render times(BUILDING_TIMES)}
                </select>
              </label>
            {/if}
            <FormatChoice formats={game.formats} bind:format />
            <Options game={{ ...game, seats: [2, 2] }} seats={2} bind:options />
            <ListsChoice {game} bind:lists />
          {/if}
          <SeriesChoice bind:bestOf />
          <label class="row">
            {@render heading(play.setup.clock)}<select bind:value={clock}>{@render times(CLOCKS)}</select>
          </label>
          <label class="row">
            {@render heading(t.pause)}
            <select bind:value={pause}>
              <option value={0}>{t.atOnce}</option>
              {#each PAUSES as seconds (seconds)}<option value={seconds}>
                  {t.after(minutes(seconds))}
                </option>{/each}
              <option value={null}>{t.byHand}</option>
            </select>
          </label>
        </div>
        <div class="stack">
          <div>
            <div class="row">
              {@render heading(t.system)}
              <Choice
                label={t.system}
                options={SYSTEMS.map((value) => ({ value, label: events.systems[value] }))}
                bind:value={system}
              />
            </div>
            <p class="muted small">{t.systems[system]}</p>
          </div>
          <label class="row">
            {@render heading(t.players)}<input
              type="number"
              required
              min="2"
              max={MOST_PLAYERS[system]}
              bind:value={players}
            />
          </label>
          {#if system === "swiss"}
            <label class="row">
              {@render heading(t.rounds)}<input
                type="number"
                min="1"
                max="20"
                placeholder={t.enough}
                bind:value={rounds}
              />
            </label>
          {/if}
          <Switch label={t.whenFull} checked={startsWhenFull} onchange={(on) => (startsWhenFull = on)} />
          <Prizes {players} bind:prizes />
        </div>
      </div>
      <p class="muted small">{t.role}</p>
    </Form>
  </div>
</Dialog>

<style>
  /* The way on stays in view, however many prizes there are. */
  .plan :global([type="submit"]) {
    position: sticky;
    bottom: 0;
  }
  .halves {
    --gap: 8px;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  input[type="number"] {
    width: 8.5rem;
  }
</style>
