<!-- @component Everything that a host decides before a draft opens. -->
<script lang="ts">
  import { call } from "../../api";
  import { chooseFile } from "../../api/files";
  import { query } from "../../api/query.svelte";
  import { go } from "../../app/route.svelte";
  import Button from "../../components/Button.svelte";
  import Choice from "../../components/Choice.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import Form from "../../components/Form.svelte";
  import Notice from "../../components/Notice.svelte";
  import Skipped from "../../decks/Skipped.svelte";
  import { drafts } from "../../strings/drafts";
  import { play } from "../../strings/play";
  import Banner from "../lobby/Banner.svelte";
  import Source from "./Source.svelte";

  const [MOST_SEATS, MOST_PACKS, USUAL_PACKS] = [8, 6, 3];
  const CLOCKS = [30, 60, 120, 300];
  /** Everyone picks at once, so a bot that took its time would only keep people waiting. */
  const BOT = { think_ms: 0, pace_ms: 0 };

  const t = drafts.setup;
  const range = (first: number, last: number) =>
    Array.from({ length: last - first + 1 }, (_, more) => ({
      value: first + more,
      label: `${first + more}`,
    }));
  const named = <Key extends string>(words: Record<NoInfer<Key>, string>, ...keys: Key[]) =>
    keys.map((value) => ({ value, label: words[value] }));

  let set = $state<string>();
  let source = $state<"boosters" | "cube">("boosters");
  let list = $state("");
  let listFile = $state<string>();
  let kind = $state<"draft" | "sealed">("draft");
  let against = $state<"friends" | "bots">("bots");
  let seats = $state(MOST_SEATS);
  let wantedFriends = $state(1);
  let wantedPacks = $state<number>();
  let clock = $state<number>();

  const online = $derived(against === "friends");
  const friends = $derived(online ? Math.min(wantedFriends, seats - 1) : 0);
  const bots = $derived(seats - friends - 1);
  const cube = $derived(source === "boosters" ? {} : listFile ? { cube_file: listFile } : { cube: list });
  /** Only what bears on the packs, so that no other choice has a folder read again. */
  const packing = $derived({ ...cube, set: set ?? "", seats, packs: wantedPacks, sealed: kind === "sealed" });
  const offer = query(async () => {
    const plan = { ...packing, bots: 0, practice: false, bot_style: BOT };
    return plan.set && plan.cube?.trim() !== "" ? call("draft_offer", { plan }) : undefined;
  }, []);
  const packs = $derived(wantedPacks ?? offer.value?.packs ?? USUAL_PACKS);

  async function chooseList() {
    const path = await chooseFile();
    if (path) [listFile, list] = [path, ""];
  }

  async function open() {
    const clock_seconds = online && kind === "draft" ? clock : undefined;
    const plan = { ...packing, bots, practice: !online, bot_style: BOT, clock_seconds };
    const { id } = await call("open_draft", { plan, seat: { deck: null, bot: null } });
    go({ screen: "play", intent: { kind: "table", id } });
  }
</script>

{#snippet heading(words: string)}<strong class="grow">{words}</strong>{/snippet}

<Dialog screen="draft-setup" title={t.title} width={860}>
  <Form action={online ? play.setup.open : t.start} waiting={set === undefined} onsubmit={open}>
    <div class="halves">
      <div class="stack">
        <Source bind:set name={offer.value?.set} />
        <div class="row">
          {@render heading(t.source)}
          <Choice label={t.source} options={named(t, "boosters", "cube")} bind:value={source} />
        </div>
        {#if source === "cube"}
          <Field label={t.list} hint={listFile ?? t.listHint}>
            <textarea
              rows="4"
              required={!listFile}
              spellcheck="false"
              bind:value={list}
              oninput={() => (listFile = undefined)}></textarea>
          </Field>
          <Button size="small" icon="open" onclick={chooseList}>
            {t.listFile}
          </Button>
        {:else}
          <Banner faces={offer.value?.cover ?? []} height={178} />
        {/if}
      </div>
      <div class="stack">
        <div class="row">
          {@render heading(t.kind)}
          <Choice label={t.kind} options={named(t, "draft", "sealed")} bind:value={kind} />
        </div>
        <div class="row">
          {@render heading(t.packs)}
          <Choice
            label={t.packs}
            options={range(1, MOST_PACKS)}
            bind:value={() => packs, (chosen) => (wantedPacks = chosen)}
          />
        </div>
        <div class="row">
          {@render heading(play.setup.seats)}
          <Choice label={play.setup.seats} options={range(2, MOST_SEATS)} bind:value={seats} />
        </div>
        <div class="row">
          {@render heading(play.setup.against)}
          <Choice
            label={play.setup.against}
            options={named(play.setup, "friends", "bots")}
            bind:value={against}
          />
        </div>
        {#if online}
          <label class="row">
            {@render heading(t.friends)}
            <select bind:value={() => friends, (chosen) => (wantedFriends = chosen)}>
              {#each range(1, seats - 1) as { value } (value)}<option {value}>{value}</option>{/each}
            </select>
          </label>
        {/if}
        {#if online && kind === "draft"}
          <label class="row">
            {@render heading(t.clock)}
            <select bind:value={() => clock ?? null, (chosen) => (clock = chosen ?? undefined)}>
              <option value={null}>{play.setup.noClock}</option>
              {#each CLOCKS as seconds (seconds)}<option value={seconds}>
                  {play.setup.minutes(seconds)}
                </option>{/each}
            </select>
          </label>
        {/if}
      </div>
    </div>
    <div class="stack" role="status">
      {#if offer.error}<Notice tone="warn">{offer.error}</Notice>{/if}
      {#if offer.value}
        {const { game, pack_size, deck_size, cube_cards, skipped } = $derived(offer.value)}
        {const cards = $derived(packs * pack_size)}
        <Notice tone={cards < (deck_size ?? 0) ? "warn" : "info"}>
          {#if cube_cards !== null}{t.cubeSize(cube_cards)}{/if}
          {t.summary(friends, bots, drafts.packs(packs, pack_size), game)}
          {#if deck_size !== null && cards < deck_size}{t.tooFew(cards, deck_size)}{/if}
        </Notice>
        <Skipped lines={skipped} />
      {/if}
    </div>
  </Form>
</Dialog>
