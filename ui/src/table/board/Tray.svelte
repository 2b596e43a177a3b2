<!-- @component Zones spread out at reading size, to look through or to pick from. -->
<script lang="ts">
  import type { Face, TableView, ZoneView } from "../../api";
  import Button from "../../components/Button.svelte";
  import { common, list } from "../../strings/common";
  import type { Draft } from "./draft.svelte";
  import Token from "./Token.svelte";
  import { describe, faceOf, zoneName } from "./words";

  interface Props {
    view: TableView;
    faces: Face[];
    zones: ZoneView[];
    draft: Draft;
    onclose: () => void;
  }

  const { view, faces, zones, draft, onclose }: Props = $props();
  const title = $derived(list(zones.map((zone) => zoneName(view, zone))));
  const isOffered = (id: number) => Number(draft.pick?.cards.includes(id) ?? draft.isLit(id));
  const entries = $derived(
    zones
      .flatMap((zone) => zone.cards.toReversed().map((card) => ({ card, zone })))
      .toSorted((one, other) => isOffered(other.card.id) - isOffered(one.card.id)),
  );

  const isPicking = $derived(entries.some(({ card }) => draft.isLit(card.id)));

  function takeFocus(tray: HTMLElement) {
    const opener = document.activeElement;
    tray.querySelector<HTMLElement>("li button")?.focus();
    return () => opener instanceof HTMLElement && opener.focus();
  }
</script>

<section class="tray panel stack" aria-label={title} {@attach takeFocus}>
  <div class="row">
    <h2 class="grow clip">{title}</h2>
    <span class="muted">{common.cards(entries.length)}</span>
    <Button kind="quiet" icon="close" label={common.close} onclick={onclose} />
  </div>
  <ul class="scroll">
    {#each entries as { card, zone } (card.id)}
      {const [lit, chosen] = $derived([draft.isLit(card.id), draft.chosen.includes(card.id)])}
      <li class={{ dim: isPicking && !lit && !chosen }}>
        <button
          aria-disabled={!lit && !chosen}
          aria-pressed={lit || chosen ? chosen : undefined}
          onclick={() => draft.touch(card.id)}
        >
          <span class="visually-hidden">{describe(view, faces, card, zone)}</span>
          <Token card={{ ...card, turned: false }} face={faceOf(card, faces)} {lit} {chosen} />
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
