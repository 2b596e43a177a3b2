<!-- @component A few of a game's cards, fanned on the cloth. -->
<script lang="ts">
  import type { Face } from "../../api";
  import Card from "../../card/Card.svelte";

  const { faces }: { faces: Face[] } = $props();
  const shown = $derived(faces.length > 0 ? faces.slice(0, 3) : [null, null, null]);
</script>

<div class="cover" aria-hidden="true">
  {#each shown as face, index (index)}
    <div style:--place={index - (shown.length - 1) / 2}><Card {face} /></div>
  {/each}
</div>

<style>
  .cover {
    container-type: size;
    position: relative;
    flex: none;
    height: var(--cover-height, clamp(80px, 46vh - 214px, 250px));
    overflow: hidden;
    border-bottom: 1px solid var(--brass-edge);
    background: radial-gradient(70% 110% at 50% 80%, #2a6a62, #0c2a2b);
  }
  .cover div {
    position: absolute;
    top: 12cqh;
    left: calc(50% - 35cqh);
    width: 70cqh;
    border-radius: 6px;
    box-shadow: 0 2px 10px #000a;
    rotate: calc(var(--place) * 14deg);
    transform-origin: 50% 190%;
  }
</style>
