<!-- @component Both players' cards, and the two trays of the offer that is being built from them. -->
<script lang="ts" module>
  /** The ids of the cards on each side of an offer. */
  export type Picks = Record<"give" | "want", string[]>;
</script>

<script lang="ts">
  import type { Snippet } from "svelte";

  import { call, type Collection, type DesignStack, type TradeRisks } from "../api";
  import { query } from "../api/query.svelte";
  import { announce, toast } from "../app/feedback.svelte";
  import Browser from "../collection/Browser.svelte";
  import CardLine from "../components/CardLine.svelte";
  import Choice from "../components/Choice.svelte";
  import Empty from "../components/Empty.svelte";
  import Icon from "../components/Icon.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { common } from "../strings/common";
  import { trades } from "../strings/trades";
  import Risks from "./Risks.svelte";

  interface Props {
    partner: string;
    picks: Picks;
    risks?: TradeRisks;
    onchange: (picks: Picks) => void;
    children: Snippet;
  }

  const { partner, picks, risks, onchange, children }: Props = $props();
  const t = trades.desk;
  const binders = {
    give: query(() => call("collection", { owner: null })),
    want: query(() => call("collection", { owner: partner })),
  };
  const trays = [
    { tray: "give", title: trades.give, hint: t.pickMine },
    { tray: "want", title: trades.get, hint: t.pickTheirs },
  ] as const;
  let side = $state<keyof Picks>("give");

  const spare = (stack: DesignStack) =>
    stack.copies.filter(({ id, locked_by }) => !locked_by && !picks[side].includes(id));

  function add(stack: DesignStack) {
    const copies = spare(stack);
    // A final copy is the safer one for whoever gets it.
    const copy = copies.find(({ pending }) => !pending) ?? copies[0];
    if (!copy) return toast(t.noneSpare(stack.face.name), "info");
    onchange({ ...picks, [side]: [...picks[side], copy.id] });
    announce(t.added(stack.face.name));
  }

  function index(binder?: Collection) {
    const issuers = new Map(binder?.sets.map(({ id, issuer }) => [id, issuer]));
    return new Map(
      binder?.stacks.flatMap(({ face, set, copies }) =>
        copies.map(({ id, serial }) => [id, { face, serial, issuer: issuers.get(set) }] as const),
      ),
    );
  }
  const cards = $derived({ give: index(binders.give.value), want: index(binders.want.value) });
</script>

<div class="desk">
  <div class="stack grow">
    <Choice
      label={t.whose}
      options={[
        { value: "give", label: t.mine },
        { value: "want", label: t.theirs },
      ]}
      bind:value={side}
    />
    {#key side}
      <Loaded query={binders[side]}>
        {#snippet children(collection)}
          {#if collection.sets.length > 0}
            <Browser {collection} narrowest={135} dim={(stack) => spare(stack).length === 0} onpick={add}>
              {#snippet caption(stack)}{t.spare(spare(stack).length)}{/snippet}
            </Browser>
          {:else}
            <Empty icon="collection" {...t.noCards} />
          {/if}
        {/snippet}
      </Loaded>
    {/key}
  </div>
  <div class="offer panel stack">
    <div class="trays stack scroll">
      {#each trays as { tray, title, hint } (tray)}
        <h2>{title}</h2>
        {#each picks[tray] as id (id)}
          {const card = $derived(cards[tray].get(id))}
          {#if card}
            <CardLine
              face={card.face}
              issuer={card.issuer}
              label={t.remove(card.face.name)}
              onclick={() => onchange({ ...picks, [tray]: picks[tray].filter((other) => other !== id) })}
            >
              {common.serial(card.serial)}<Icon name="close" size={14} />
            </CardLine>
          {:else}
            <p class="muted small">{t.unknown}</p>
          {/if}
        {:else}
          <button class="slot muted small" onclick={() => (side = tray)}>{hint}</button>
        {/each}
      {/each}
      {#if risks}<div class="risks stack small"><Risks {risks} /></div>{/if}
    </div>
    {@render children()}
  </div>
</div>

<style>
  .desk {
    --gap: 8px;
    display: flex;
    flex: 1;
    gap: 14px;
    min-height: 0;
  }
  .offer {
    flex: none;
    width: clamp(300px, 25vw, 380px);
    padding: 14px;
  }
  .trays {
    --gap: 5px;
    flex: 1;
  }
  h2:not(:first-child),
  .risks {
    margin-top: 10px;
  }
  .slot {
    padding: 7px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-small);
    text-align: center;
  }
</style>
