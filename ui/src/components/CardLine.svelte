<!-- @component A card as one line of a list. The whole card shows beside it under the pointer or the focus. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Face, Person } from "../api";
  import Art from "../card/Art.svelte";
  import { costBadge } from "../collection/traits";
  import { common } from "../strings/common";
  import Zoom from "../table/board/Zoom.svelte";
  import Icon from "./Icon.svelte";

  interface Props {
    face: Face;
    issuer?: Person;
    label: string;
    onclick: () => void;
    children?: Snippet;
  }

  const { face, issuer, label, onclick, children }: Props = $props();
  let beside = $state.raw<DOMRect>();

  const show = ({ currentTarget }: { currentTarget: HTMLElement }) =>
    (beside = currentTarget.getBoundingClientRect());
  const hide = () => (beside = undefined);
</script>

<button
  class="night row"
  title={label}
  {onclick}
  onpointerenter={show}
  onfocus={show}
  onpointerleave={hide}
  onblur={hide}
>
  <span class="art" aria-hidden="true"><Art {face} /></span>
  <span class="visually-hidden">{label}</span>
  {#if costBadge(face)}<span class="cost clip" aria-hidden="true">{costBadge(face)?.value}</span>{/if}
  <span class="name grow clip" aria-hidden="true">{face.name}</span>
  {#if issuer && !issuer.trusted}<span
      class="end row"
      role="img"
      aria-label={common.untrusted}
      title={common.untrusted}
    >
      <Icon name="untrusted" />
    </span>{/if}
  {#if children}<span class="end row">{@render children()}</span>{/if}
</button>
{#if beside}<Zoom {face} {beside} />{/if}

<style>
  button {
    position: relative;
    flex: none;
    gap: 0;
    width: 100%;
    height: var(--card-line-height, 34px);
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-small);
    background: #101c25;
    outline-offset: -3px;
  }
  /* The picture and the count would lie over the ring. */
  button:focus-visible::after {
    content: "";
    position: absolute;
    inset: -1px;
    border: 3px solid var(--focus);
    border-radius: inherit;
  }
  button:hover {
    border-color: var(--accent);
  }
  .art {
    position: absolute;
    inset: -40px 0 -40px 45%;
  }
  .art::after {
    content: "";
    position: absolute;
    inset: 0;
    background: linear-gradient(90deg, #101c25, #101c2533);
  }
  .cost {
    flex: none;
    width: 30px;
    background: #27506e;
    font: 800 1rem/32px var(--font-body);
    text-align: center;
  }
  .name {
    position: relative;
    padding: 0 8px;
    font-size: 0.9rem;
    font-weight: 700;
    text-shadow: 0 1px 2px #000;
  }
  .end {
    position: relative;
    flex: none;
    gap: 6px;
    height: 100%;
    padding: 0 8px;
    background: #0b141c;
    color: var(--accent);
    font-size: 0.85rem;
    font-weight: 800;
  }
</style>
