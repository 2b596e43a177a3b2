<!-- @component The end of a draft, and the way on to a deck. -->
<script lang="ts">
  import type { MatchOutcome, MatchView } from "../../api";
  import { go } from "../../app/route.svelte";
  import Button from "../../components/Button.svelte";
  import Invitations from "../../friends/Invitations.svelte";
  import { drafts } from "../../strings/drafts";
  import { table } from "../../strings/table";
  import { account, verdict } from "../frame/outcome";
  import { saveReplay } from "../replays";

  interface Props {
    match: MatchView;
    title: string;
    outcome: MatchOutcome;
    /** How many cards the player has. */
    cards: number;
    /** What the way out is called. */
    done: string;
    onleave: () => unknown;
  }

  const { match, title, outcome, cards, done, onleave }: Props = $props();
  const t = drafts.end;
  const { pool } = $derived(match);
  const isOfAnEvent = $derived(!!match.referee?.fixture);
  const names = $derived(match.players.map(({ name }) => name));
  const [heading, ...sentences] = $derived.by(() => {
    const name = (seat: number) => names[seat] ?? "";
    if (outcome.kind === "finished")
      return [t.title(match.draft?.sealed ?? false), cards > 0 ? t.mine(cards) : t.theirs];
    if (isOfAnEvent) return [t.stopped, ...account(outcome, names).slice(0, 1)];
    if (outcome.kind === "conceded") return [t.stopped, t.left(name(outcome.seat)), t.again];
    if (outcome.kind === "abandoned") return [t.stopped, t.silent(outcome.awaited.map(name)), t.again];
    return [verdict(outcome, null).title, ...account(outcome, names)];
  });
</script>

<div class="ending night panel stack scroll" data-screen="draft-end">
  <!-- Focus starts here, since a key pressed for the last pick must not press a button. -->
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>{heading}</h2>
  {#each sentences as sentence, index (index)}<p>{sentence}</p>{/each}
  <Invitations />
  <div class="row wrap">
    {#if pool && !isOfAnEvent && outcome.kind === "finished"}
      <Button
        kind="primary"
        icon="deck"
        onclick={() => go({ screen: "play", intent: { kind: "pool", id: pool } })}
      >
        {t.build}
      </Button>
    {/if}
    <Button kind={isOfAnEvent ? "primary" : "plain"} onclick={onleave}>
      {isOfAnEvent && cards > 0 && outcome.kind === "finished" ? t.build : done}
    </Button>
    <Button icon="save" onclick={() => saveReplay(match.id, title)}>{table.replay.save}</Button>
  </div>
</div>

<style>
  .ending {
    --gap: 8px;
    max-width: 44rem;
    margin: auto;
    padding: 22px 32px;
    border-color: var(--brass-edge);
    text-align: center;
    animation: land var(--slow) var(--ease);
  }
  h2 {
    color: var(--accent);
    font-size: 2rem;
    font-weight: 900;
  }
  .row {
    justify-content: center;
  }
  @keyframes land {
    from {
      opacity: 0;
      scale: 1.15;
    }
  }
</style>
