<!-- @component One side of an offer that is being built. It scrolls by itself, so the other side stays in view. -->
<script lang="ts" module>
  import type { CardView } from "../api";

  export type Shown = Pick<CardView, "face" | "serial"> & Partial<Pick<CardView, "issuer">>;
</script>

<script lang="ts">
  import CardLine from "../components/CardLine.svelte";
  import Icon from "../components/Icon.svelte";
  import { common } from "../strings/common";
  import { trades } from "../strings/trades";
  import type { Change } from "./live.svelte";

  interface Props {
    title: string;
    hint: string;
    cards: { id: string; card?: Shown }[];
    /** What the partner has done to this side. */
    changes: Change[];
    onbrowse: () => void;
    onremove: (card: string) => void;
  }

  const { title, hint, cards, changes, onbrowse, onremove }: Props = $props();
  const t = trades.desk;
  const id = $props.id();
  const isNew = (id: string) => changes.some(({ card, added }) => added && card.id === id);
  const reveal = (line: HTMLElement) => line.scrollIntoView({ block: "nearest" });
</script>

<section class="tray stack" aria-labelledby={id}>
  <div class="row">
    <h2 {id} class="grow">{title}</h2>
    <strong class="small">{cards.length > 0 ? common.cards(cards.length) : trades.nothing}</strong>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long list must scroll by keyboard) -->
  <div class="lines stack scroll" tabindex="0">
    {#each cards as { id, card } (id)}
      <div class={["entry stack", { new: isNew(id) }]} {@attach reveal}>
        {#if card}
          <CardLine
            face={card.face}
            issuer={card.issuer}
            label={t.remove(card.face.name)}
            onclick={() => onremove(id)}
          >
            {#if isNew(id)}<span class="mark row" role="img" aria-label={t.new}>
                <Icon name="add" size={14} />
              </span>{/if}
            {common.serial(card.serial)}<Icon name="close" size={14} />
          </CardLine>
        {:else}
          <button class="slot muted small" onclick={() => onremove(id)}>{t.unknown}</button>
        {/if}
      </div>
    {:else}
      <button class="slot muted small" onclick={onbrowse}>{hint}</button>
    {/each}
    {#each changes.filter(({ added }) => !added) as { card } (card.id)}
      <p class="gone row small" {@attach reveal}>
        <s class="grow clip">{card.face.name}</s><strong>{t.gone}</strong>
      </p>
    {/each}
  </div>
</section>

<style>
  .tray {
    --gap: 2px;
    flex: 1 1 0;
    min-height: 0;
  }
  .lines {
    --gap: 5px;
    --card-line-height: clamp(27px, 4.2vh, 34px);
    flex: 1;
    margin: 0 -3px;
    padding: 3px;
  }
  .entry,
  .gone {
    flex: none;
    border-radius: var(--radius-small);
  }
  .new {
    box-shadow: 0 0 0 2px var(--warn);
  }
  .mark {
    color: var(--warn);
  }
  .gone {
    padding: 3px 8px;
    background: var(--bad-soft);
    color: var(--bad);
    box-shadow: 0 0 0 2px var(--bad);
  }
  .slot {
    padding: 7px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-small);
    text-align: center;
  }
</style>
