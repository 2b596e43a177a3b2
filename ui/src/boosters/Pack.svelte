<!-- @component A foil wrapper, as wide as its parent. -->
<script lang="ts">
  import type { Face } from "../api";
  import emblem from "../assets/emblem.svg";
  import Art from "../card/Art.svelte";

  const {
    name,
    caption,
    cover,
    torn = false,
  }: { name: string; caption: string; cover?: Face; torn?: boolean } = $props();
</script>

<span class={["pack", { torn }]}>
  <span class="strip crimp"></span>
  <span class="body">
    <span class="art">
      {#if cover}<Art face={cover} />{/if}
    </span>
    <span class="label">
      <img src={emblem} alt="" />
      <span class="name">{name}</span>
      <span class="caption">{caption}</span>
    </span>
  </span>
  <span class="foot crimp"></span>
</span>

<style>
  .pack {
    container-type: inline-size;
    display: flex;
    flex-direction: column;
    width: 100%;
    aspect-ratio: 5 / 8;
  }
  .crimp {
    height: 7%;
    background:
      repeating-linear-gradient(90deg, #0000 0 1.4cqw, #0004 1.4cqw 2.2cqw),
      linear-gradient(100deg, #9a6c1e, #fbe6a8 30%, #c8933a 55%, #f7dc94 80%, #8a6220);
    mask: conic-gradient(from 135deg at top, #000 90deg, #0000 0) 0 0 / 5cqw 100%;
  }
  .foot {
    scale: 1 -1;
  }
  .body {
    position: relative;
    flex: 1;
    margin: 0 1%;
    overflow: hidden;
    background: #16303c;
    box-shadow: 0 4cqw 12cqw #0008;
  }
  .art,
  .label,
  .body::after {
    position: absolute;
    inset: 0;
  }
  .art {
    bottom: 28%;
  }
  .label {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: flex-end;
    gap: 2cqw;
    padding: 7cqw;
    outline: 0.6cqw solid #ecc56fcc;
    outline-offset: -4cqw;
    background: linear-gradient(#0000 42%, #0b141c 72%, #16303c);
    color: #f7dc94;
    text-align: center;
  }
  img {
    width: 20cqw;
  }
  .name {
    max-width: 100%;
    max-height: 3.3em;
    overflow: hidden;
    font: 800 11.5cqw/1.05 var(--font-display);
  }
  .caption {
    margin-bottom: 2cqw;
    color: #f3ecdc;
    font: 800 5cqw var(--font-body);
    letter-spacing: 0.1em;
    text-transform: uppercase;
  }
  .body::after {
    content: "";
    background:
      linear-gradient(90deg, #0007, #0000 9% 91%, #0007),
      linear-gradient(115deg, #fff0 22%, #fff3 32%, #fff0 40% 58%, #ffffff14 64%, #fff0 70%);
  }
  .torn .strip {
    transform-origin: 100% 100%;
    animation: rip 700ms ease-in forwards;
  }
  .torn .body {
    clip-path: polygon(
      0 2%,
      9% 0,
      17% 2.5%,
      30% 0.5%,
      41% 3%,
      55% 0.5%,
      66% 2.5%,
      80% 0,
      91% 2%,
      100% 0,
      100% 100%,
      0 100%
    );
  }
  @keyframes rip {
    45% {
      rotate: 16deg;
      translate: 0 0;
      opacity: 1;
    }
    to {
      rotate: 55deg;
      translate: 60% -300%;
      opacity: 0;
    }
  }
</style>
