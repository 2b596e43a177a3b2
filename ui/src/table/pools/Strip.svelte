<!-- @component A pile of one card, as the top edge that shows in a column. The whole card shows under the pointer or the focus. -->
<script lang="ts">
  import Art from "../../card/Art.svelte";
  import { common } from "../../strings/common";
  import Zoom from "../board/Zoom.svelte";
  import type { Pile } from "./columns";

  interface Props extends Pile {
    label: string;
    isNew?: boolean;
    tabindex?: number;
    /** Without it, the card can only be looked at. */
    onclick?: () => void;
  }

  const { face, count, label, isNew, tabindex, onclick }: Props = $props();
  let beside = $state.raw<DOMRect>();

  const show = ({ currentTarget }: { currentTarget: HTMLElement }) =>
    (beside = currentTarget.getBoundingClientRect());
  const hide = () => (beside = undefined);
</script>

<button
  class={["night row", { new: isNew, still: !onclick }]}
  style:--tint={face.look.palette.main}
  data-pile={face.name}
  aria-label={label}
  {tabindex}
  {onclick}
  onpointerenter={show}
  onpointerleave={hide}
  onfocus={(event) => event.currentTarget.matches(":focus-visible") && show(event)}
  onblur={hide}
>
  <span class="art"><Art {face} /></span>
  <span class="name grow">{face.name}</span>
  {#if count > 1}<span class="copies">{common.copies(count)}</span>{/if}
</button>
{#if beside}<Zoom {face} {beside} />{/if}

<style>
  button {
    container: strip / inline-size;
    position: relative;
    gap: 0;
    width: 100%;
    height: clamp(26px, 3.2vh, 34px);
    overflow: hidden;
    border: 1px solid #05090d;
    border-left: 4px solid var(--tint);
    border-radius: 5px;
    background: #101c25;
    font-size: 0.76rem;
    font-weight: 700;
    outline-offset: -3px;
  }
  button:hover,
  .new {
    border-color: var(--accent) var(--accent) var(--accent) var(--tint);
  }
  .still {
    cursor: help;
  }
  .art {
    position: absolute;
    inset: -24px 0 -24px 45%;
  }
  .art::after {
    content: "";
    position: absolute;
    inset: 0 0 0 -1px;
    background: linear-gradient(90deg, #101c25, #101c2577);
  }
  .name,
  .copies {
    position: relative;
    padding: 0 4px;
    text-shadow: 0 1px 2px #000;
  }
  .name {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    overflow: hidden;
    overflow-wrap: normal;
    line-height: 1;
    text-overflow: ellipsis;
  }
  .copies {
    display: grid;
    align-self: stretch;
    align-content: center;
    background: #0b141c;
    color: var(--accent);
    font-weight: 800;
  }
  @container strip (width < 140px) {
    .name,
    .copies {
      padding: 0 2px;
      font-size: 0.88em;
    }
  }
</style>
