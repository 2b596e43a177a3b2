<!-- @component A line of the log. A trading card that it names shows itself under the pointer or the focus. -->
<script lang="ts">
  import type { Face } from "../../api";
  import Zoom from "../board/Zoom.svelte";

  /** `faces` has the longest names first, so that one name within another is not mistaken for it. */
  const { text, faces }: { text: string; faces: Face[] } = $props();
  const parts = $derived(
    split(
      text,
      faces.filter(({ name }) => text.includes(name)),
    ),
  );
  let zoomed = $state.raw<{ face: Face; beside: DOMRect }>();

  const zoom = (face: Face, name: HTMLElement) => (zoomed = { face, beside: name.getBoundingClientRect() });

  function split(words: string, [face, ...others]: Face[]): (string | Face)[] {
    if (!face) return [words];
    return words
      .split(face.name)
      .flatMap((between) => [face, ...split(between, others)])
      .slice(1);
  }
</script>

{#each parts as part, index (index)}
  {#if typeof part === "string"}{part}{:else}<b
      role="presentation"
      tabindex="-1"
      onpointerenter={({ currentTarget }) => zoom(part, currentTarget)}
      onfocus={({ currentTarget }) => zoom(part, currentTarget)}
      onpointerleave={() => (zoomed = undefined)}
      onblur={() => (zoomed = undefined)}
    >
      {part.name}
    </b>{/if}
{/each}
{#if zoomed}<Zoom {...zoomed} />{/if}

<style>
  b {
    font-weight: 800;
    text-decoration: underline dotted var(--line-strong);
    text-underline-offset: 2px;
    cursor: help;
  }
</style>
