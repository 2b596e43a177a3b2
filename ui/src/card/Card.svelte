<!-- Any card, at any size, as a picture with a label. It is not a control: wrap it in a button to make one. -->
<script lang="ts">
  import type { Face } from "../api";
  import { card } from "../strings/card";
  import Back from "./Back.svelte";
  import Framed from "./Framed.svelte";
  import Playing from "./Playing.svelte";

  interface Props {
    /** Without one, the card lies face down. */
    face?: Face | null | undefined;
    /** In pixels. Without it, the card fills its parent's width. */
    width?: number | undefined;
    /** Values that have changed in play, such as a wounded creature's health. */
    values?: Partial<Record<string, string>> | undefined;
  }

  let { face, width, values = {} }: Props = $props();

  const label = $derived.by(() => {
    if (!face) return card.faceDown;
    const badges = face.look.badges.map(({ column, value }) => card.value(column, values[column] ?? value));
    return [face.name, face.rarity, face.look.type_line, ...badges, face.text].filter(Boolean).join(", ");
  });
</script>

<span class="card-picture" role="img" aria-label={label} style:width={width ? `${width}px` : "100%"}>
  {#if !face}
    <Back />
  {:else if face.look.style === "playing"}
    <Playing {face} />
  {:else}
    <Framed {face} {values} />
  {/if}
</span>

<style>
  .card-picture {
    container: card / inline-size;
    position: relative;
    display: block;
    flex: none;
    aspect-ratio: 5 / 7;
    border-radius: 6% / 4.3%;
    -webkit-user-select: none;
    user-select: none;
  }
</style>
