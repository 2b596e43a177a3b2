<!-- @component The stage on which a pack is torn open and its cards are turned. -->
<script lang="ts">
  import { call } from "../api";
  import { query } from "../api/query.svelte";
  import { openDialog } from "../app/dialogs.svelte";
  import { announce } from "../app/feedback.svelte";
  import { type Opening, overlays } from "../app/overlays.svelte";
  import { motion } from "../app/preferences.svelte";
  import { go } from "../app/route.svelte";
  import Toasts from "../app/Toasts.svelte";
  import Button from "../components/Button.svelte";
  import { modal } from "../components/modal";
  import Warnings from "../components/Warnings.svelte";
  import { explainSet } from "../solo/explaining.svelte";
  import { boosters } from "../strings/boosters";
  import { common } from "../strings/common";
  import { gifts } from "../strings/gifts";
  import Pack from "./Pack.svelte";
  import ProofDialog from "./ProofDialog.svelte";
  import { pullsOf } from "./pulls";
  import Spread from "./Spread.svelte";

  const TEAR_MS = 900;
  const TURN_MS = 320;

  const { opening }: { opening: Opening } = $props();
  const t = boosters.opening;
  const { pack, again, gift } = $derived(opening);
  const pulls = $derived(pullsOf(pack));
  const sets = query(() => call("sets"), []);
  const decks = query(() => call("decks"), []);
  const set = $derived(gift?.set ?? sets.value?.find(({ id }) => id === pack.cards[0]?.card.set));
  explainSet(() => set?.name);
  const kind = $derived(set?.packs.find(({ starter }) => starter === pack.proof.starter));
  const firstStarter = $derived(
    set?.local && decks.value?.length === 0 ? set.packs.find(({ starter }) => starter)?.starter : undefined,
  );
  const packsLeft = $derived(overlays.openings.length - 1);

  let stage = $state<"sealed" | "tearing" | "open">("sealed");
  let turned = $state<boolean[]>([]);
  const finished = $derived(pulls.every((_, place) => turned[place]));
  const summary = $derived(
    pack.deck
      ? t.deckReady(pack.deck)
      : t.summary(pack.cards.length, pulls.filter(({ first }) => first).length),
  );

  const pause = (milliseconds: number) => new Promise((resume) => setTimeout(resume, motion(milliseconds)));

  async function tear() {
    if (stage !== "sealed") return;
    stage = "tearing";
    await pause(TEAR_MS);
    stage = "open";
    if (pack.deck) await turnAll();
  }

  function turn(place: number) {
    const pull = pulls[place];
    turned[place] = true;
    if (pull) announce(t.turned(pull.card.face.name, pull.card.face.rarity, pull.first));
  }

  async function turnAll() {
    for (const place of pulls.keys()) {
      if (turned[place]) continue;
      turn(place);
      await pause(pack.deck ? TURN_MS / 4 : TURN_MS);
    }
  }

  function close() {
    overlays.openings = overlays.openings.filter((other) => other !== opening);
  }

  function practise(deck: string | null) {
    close();
    if (deck) go({ screen: "play", intent: { kind: "practice", deck } });
  }

  async function practiseWith(starter: string) {
    if (set) practise((await call("open_pack", { set: set.id, starter })).deck);
  }

  /** Keeps the keyboard on the next thing to do. */
  function leadOn(dialog: HTMLDialogElement) {
    void [stage, finished];
    dialog.querySelector<HTMLElement>(".primary")?.focus();
  }
</script>

<dialog
  class="night"
  data-screen="opening"
  aria-label={t.label}
  onclose={close}
  {@attach modal}
  {@attach leadOn}
>
  <div class="corner"><Button kind="quiet" icon="close" label={common.close} onclick={close} /></div>
  {#if stage === "open"}
    <Spread {pulls} {turned} onturn={turn} />
  {:else}
    <div class={["wrapper", stage]} aria-hidden="true">
      <button tabindex="-1" onclick={tear}>
        <Pack
          name={pack.proof.starter ?? set?.name ?? ""}
          caption={pack.proof.starter ? common.cards(pack.cards.length) : boosters.booster(pack.cards.length)}
          cover={kind?.cover ?? set?.cover[0]}
          torn={stage === "tearing"}
        />
      </button>
    </div>
  {/if}
  <footer class="stack">
    <Warnings warnings={pack.proof.warnings} />
    <p role="status">
      {#if finished}{summary}{:else if stage === "open"}{t.hint}{:else if gift}{gifts.from(
          gift.from.name,
          gift.note,
        )}{/if}
    </p>
    <div class="row">
      {#if stage !== "open"}
        <Button kind="primary" size="large" repeats onclick={tear}>{t.tear}</Button>
      {:else if !finished}
        <Button kind="primary" size="large" repeats onclick={turnAll}>{t.turnAll}</Button>
      {:else}
        <Button
          kind="quiet"
          icon="shield"
          onclick={() => openDialog(ProofDialog, { proof: pack.proof, slots: kind?.odds ?? [] })}
        >
          {boosters.proof.link}
        </Button>
        {#if packsLeft > 0}
          <Button kind="primary" size="large" onclick={close}>{t.next(packsLeft)}</Button>
        {:else}
          {#if pack.deck}
            <Button kind="primary" size="large" icon="play" onclick={() => practise(pack.deck)}>
              {t.practise}
            </Button>
          {:else if firstStarter}
            <Button kind="primary" size="large" icon="play" onclick={() => practiseWith(firstStarter)}>
              {t.withStarter}
            </Button>
          {/if}
          {#if again}<Button
              kind={firstStarter ? "plain" : "primary"}
              size={firstStarter ? "medium" : "large"}
              icon="booster"
              onclick={() => again().then(close)}
            >
              {t.another}
            </Button>{/if}
          <Button onclick={close}>{common.done}</Button>
        {/if}
      {/if}
    </div>
  </footer>
  <Toasts />
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    width: 100vw;
    max-width: none;
    height: 100vh;
    max-height: none;
    padding: 28px 36px 22px;
    overflow: hidden;
    border: 0;
    background:
      repeating-conic-gradient(at 50% 42%, #ffffff06 0 5deg, #0000 5deg 12deg),
      radial-gradient(at 50% 42%, #1f4a55, #060b10 78%) #060b10;
  }
  .corner {
    position: absolute;
    top: 10px;
    right: 10px;
    z-index: 1;
  }
  .wrapper {
    display: grid;
    flex: 1;
    place-items: center;
    min-height: 0;
    background: radial-gradient(closest-side circle, #ecc56f66, #0000);
  }
  .wrapper button {
    width: 42vh;
    animation: arrive var(--slow) var(--ease);
  }
  .tearing button {
    animation: fall 350ms 550ms ease-in forwards;
  }
  footer {
    --gap: 8px;
    align-items: center;
  }
  p {
    min-height: 1.5em;
    font-size: 1.05rem;
  }
  @keyframes arrive {
    from {
      scale: 0.6;
      opacity: 0;
    }
  }
  @keyframes fall {
    to {
      translate: 0 45%;
      opacity: 0;
    }
  }
</style>
