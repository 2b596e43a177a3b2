<!-- @component Both players' cards, and the two trays of the offer that is being built from them. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { call, type CardView, type Collection, type DesignStack, type TradeRisks } from "../api";
  import { query } from "../api/query.svelte";
  import { announce, toast } from "../app/feedback.svelte";
  import Browser from "../collection/Browser.svelte";
  import Choice from "../components/Choice.svelte";
  import Empty from "../components/Empty.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { trades } from "../strings/trades";
  import type { Change } from "./live.svelte";
  import type { Edit, Picks } from "./picks";
  import Risks from "./Risks.svelte";
  import Tray from "./Tray.svelte";

  interface Props {
    partner: string;
    picks: Picks;
    /** Picked cards that neither binder may hold. */
    known?: CardView[];
    changes?: Change[];
    risks?: TradeRisks;
    onedit: (edit: Edit) => void;
    children: Snippet;
  }

  const { partner, picks, known = [], changes = [], risks, onedit, children }: Props = $props();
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
    onedit({ tray: side, card: copy.id, added: true });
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
  const owned = $derived({ give: index(binders.give.value), want: index(binders.want.value) });
  const cardsIn = (tray: keyof Picks) =>
    picks[tray].map((id) => ({ id, card: owned[tray].get(id) ?? known.find((card) => card.id === id) }));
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
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long text must scroll by keyboard) -->
    {#if risks && (risks.obstacle || risks.warnings.length + risks.notes.length > 0)}<div
        class="risks stack scroll small"
        tabindex="0"
      >
        <Risks {risks} />
      </div>{/if}
  </div>
  <div class="offer panel stack">
    {#each trays as { tray, title, hint } (tray)}
      <Tray
        {title}
        {hint}
        cards={cardsIn(tray)}
        changes={changes.filter((change) => change.tray === tray)}
        onbrowse={() => (side = tray)}
        onremove={(card) => onedit({ tray, card, added: false })}
      />
    {/each}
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
    padding: 10px 14px;
  }
  .risks {
    --gap: 5px;
    flex: none;
    max-height: 20%;
  }
</style>
