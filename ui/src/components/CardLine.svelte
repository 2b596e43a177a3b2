<!-- @component A card as one line of a list. The whole card shows beside it under the pointer or the focus. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Face, Person } from "../api";
  import Art from "../card/Art.svelte";
  import Card from "../card/Card.svelte";
  import { costBadge } from "../collection/traits";
  import { common } from "../strings/common";
  import Icon from "./Icon.svelte";

  const PREVIEW = { width: 230, height: 322, margin: 12 };

  interface Props {
    face: Face;
    issuer?: Person;
    label: string;
    onclick: () => void;
    children?: Snippet;
  }

  const { face, issuer, label, onclick, children }: Props = $props();
  let preview = $state<{ left: number; top: number }>();

  function show({ currentTarget }: { currentTarget: HTMLElement }) {
    const { left, top } = currentTarget.getBoundingClientRect();
    const lowest = innerHeight - PREVIEW.height - PREVIEW.margin;
    preview = { left: left - PREVIEW.width - PREVIEW.margin, top: Math.min(lowest, top - 80) };
  }
  const hide = () => (preview = undefined);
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
{#if preview}
  <div
    class="preview"
    aria-hidden="true"
    style:left="{preview.left}px"
    style:top="{preview.top}px"
    style:width="{PREVIEW.width}px"
  >
    <Card {face} />
  </div>
{/if}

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
  .preview {
    position: fixed;
    z-index: 20;
    border-radius: 14px;
    box-shadow: 0 8px 30px #000;
    pointer-events: none;
  }
</style>
