<!-- @component Zones spread out at reading size, to look through or to pick from. -->
<script lang="ts">
  import type { Face, TableView, ZoneView } from "../../api";
  import Button from "../../components/Button.svelte";
  import { common, list } from "../../strings/common";
  import { table } from "../../strings/table";
  import type { Draft } from "./draft.svelte";
  import { borrowFocus } from "./focus";
  import Token from "./Token.svelte";
  import { describe, faceOf, isSecret, zoneName } from "./words";

  interface Props {
    view: TableView;
    faces: Face[];
    zones: ZoneView[];
    draft: Draft;
    onclose: () => void;
  }

  const { view, faces, zones, draft, onclose }: Props = $props();
  const title = $derived(list(zones.map((zone) => zoneName(view, zone))));
  const isOffered = (id: number) => Number(draft.pick?.cards.includes(id) ?? draft.glow(id) !== undefined);
  const entries = $derived(
    zones
      .flatMap((zone) => zone.cards.toReversed().map((card) => ({ card, zone })))
      .toSorted((one, other) => isOffered(other.card.id) - isOffered(one.card.id)),
  );
  const isPicking = $derived(entries.some(({ card }) => draft.glow(card.id)));
  /** The tray hides the table, and a choice may well hang on the card just laid there. */
  const lastSecret = $derived.by(() => {
    const mine = view.zones.filter(({ owner }) => owner === view.me);
    return faceOf(mine.flatMap((zone) => zone.cards.filter((card) => isSecret(card, zone))).at(-1), faces);
  });
</script>

<section class="tray panel stack" data-screen="tray" aria-label={title}>
  <div class="row">
    <h2 class="grow clip">{title}</h2>
    <span class="muted">{common.cards(entries.length)}</span>
    <Button kind="quiet" icon="close" label={common.close} onclick={onclose} />
  </div>
  {#if isPicking && draft.pick?.prompt}
    <p>
      {draft.pick.prompt}
      {#if lastSecret}<strong>{table.lastSecret(lastSecret.name)}</strong>{/if}
    </p>
  {/if}
  <ul class="scroll" {@attach borrowFocus}>
    {#each entries as { card, zone } (card.id)}
      {const [glow, chosen] = $derived([draft.glow(card.id), draft.chosen.includes(card.id)])}
      <li class={{ dim: isPicking && !glow && !chosen }}>
        <button
          data-glow={glow}
          aria-disabled={!glow && !chosen}
          aria-pressed={glow || chosen ? chosen : undefined}
          onclick={() => draft.touch(card.id)}
        >
          <span class="visually-hidden">{describe(view, faces, card, zone)}</span>
          <Token card={{ ...card, turned: false }} face={faceOf(card, faces)} {glow} {chosen} />
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  .tray {
    --gap: 0;
    position: absolute;
    inset: 24px 24px auto;
    z-index: 4000;
    max-height: calc(100% - 48px);
    padding: 8px 8px 8px 18px;
    border-color: var(--brass-edge);
    box-shadow: 0 0 0 100vmax #04080c99;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, clamp(140px, 13vw, 180px));
    justify-content: center;
    gap: 22px 18px;
    padding: 18px 10px 14px 0;
  }
  .dim {
    opacity: 0.55;
  }
  li button {
    position: relative;
    display: block;
    width: 100%;
    outline-offset: 6px;
  }
  [aria-disabled="true"] {
    cursor: default;
  }
</style>
