<!-- A card's picture alone, filling its parent: its image if it has one, and otherwise generated art. -->
<script lang="ts">
  import { type Face, imageUrl } from "../api";
  import { type ArtLook, cancel, show } from "./art";

  let { face }: { face: Pick<Face, "image"> & { look: ArtLook } } = $props();

  /** An image that has not arrived yet gives way to generated art. */
  let missing = $state<string | null>(null);

  function paint(canvas: HTMLCanvasElement) {
    const { look } = face;
    const observer = new ResizeObserver(([entry]) => {
      const side = Math.max(entry?.contentRect.width ?? 0, entry?.contentRect.height ?? 0);
      if (side > 0) show(canvas, look, side * devicePixelRatio);
    });
    observer.observe(canvas);
    return () => {
      observer.disconnect();
      cancel(canvas);
    };
  }
</script>

<span class="art" style:background-color={face.look.palette.main}>
  {#if face.image && face.image !== missing}
    <img src={imageUrl(face.image)} alt="" draggable="false" onerror={() => (missing = face.image)} />
  {:else}
    <canvas width="1" height="1" aria-hidden="true" {@attach paint}></canvas>
  {/if}
</span>

<style>
  .art {
    position: relative;
    display: block;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }

  img,
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    object-fit: cover;
    object-position: 50% var(--art-focus, 45%);
  }
</style>
