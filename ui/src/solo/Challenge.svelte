<!-- @component Meeting an opponent, and choosing a deck to play them with. -->
<script lang="ts">
  import { untrack } from "svelte";

  import type { GameInfo, SoloOpponent } from "../api";
  import Badge from "../components/Badge.svelte";
  import Dialog from "../components/Dialog.svelte";
  import Form from "../components/Form.svelte";
  import { solo, strengths } from "../strings/solo";
  import DeckChoice from "../table/lobby/DeckChoice.svelte";
  import Portrait from "./Portrait.svelte";

  interface Props {
    game: GameInfo;
    opponent: SoloOpponent;
    lastDeck: string | null;
    onstart: (deck: string | null) => Promise<unknown>;
  }

  const { game, opponent, lastDeck, onstart }: Props = $props();
  let deck = $state(untrack(() => lastDeck));
</script>

<Dialog screen="challenge" title={[opponent.name, opponent.title].filter(Boolean).join(", ")} width={560}>
  <Form action={solo.challenge.start} onsubmit={() => onstart(deck)}>
    <div class="meeting row">
      <Portrait face={opponent.portrait} size={132} />
      <div class="stack">
        {#if opponent.greeting}<q>{opponent.greeting}</q>{/if}
        <p class="muted">{opponent.manner}</p>
        <Badge>{strengths[opponent.strength]}</Badge>
      </div>
    </div>
    {#if game.deck}<DeckChoice {game} format={null} lending bind:deck />{/if}
  </Form>
</Dialog>

<style>
  .meeting {
    --gap: 8px;
    gap: 18px;
  }
  q {
    font-size: 1.1rem;
    font-style: italic;
  }
</style>
