<!-- A classic playing card: pips, a court figure or an ace; or, outside the four suits, a trump with a scene. -->
<script lang="ts">
  import type { Face } from "../api";
  import Art from "./Art.svelte";
  import { anySubject } from "./art/subjects";
  import { COURTS, isSuit, PIPS, symbol } from "./symbols";

  let { face }: { face: Face } = $props();

  const SCENE_COLOURS = ["#2f7fc4", "#c4512f", "#2f9470", "#8a4fb5", "#c98f2e"];
  const HALVES = ["", "rotate(180 50 70)"];

  const index = $derived(face.values.corner ?? "");
  const suit = $derived(face.values.symbol ?? "");
  const shape = $derived(symbol(suit));
  const trump = $derived(!isSuit(suit));
  const pips = $derived(PIPS.get(index));
  const headgear = $derived(COURTS.get(index));
  const scene = $derived({
    ...face.look,
    subject: face.look.subject ?? anySubject(face.look.seed),
    palette: {
      main: SCENE_COLOURS[face.look.seed % SCENE_COLOURS.length] ?? face.look.palette.main,
      accent: "#ffe9b0",
    },
  });
  /** A long numeral is squeezed, so that it shows in a fanned hand. */
  const squeezed = $derived(
    index.length > (trump ? 2 : 1) ? Math.min(trump ? 34 : 20, index.length * 10) : undefined,
  );
</script>

<span class="playing" style:color={face.look.palette.main}>
  {#if trump}<span class="scene"><Art face={{ image: face.image, look: scene }} /></span>{/if}
  <svg viewBox="0 0 100 140" fill="currentColor" aria-hidden="true">
    {#each HALVES as transform (transform)}
      <g {transform}>
        <text
          x={trump ? 6 : 13}
          y="21"
          text-anchor={trump ? "start" : "middle"}
          textLength={squeezed}
          lengthAdjust="spacingAndGlyphs"
          class={{ trump }}
        >
          {index}
        </text>
        <path d={shape} transform={trump ? "translate(86 14) scale(0.7)" : "translate(13 33) scale(0.75)"} />
        {#if headgear && !trump}
          <g class="detail" stroke="#2a2118" stroke-width="0.6" stroke-linejoin="round">
            <path d="M24 70V14H76V70" fill="#f5e7c2" stroke="#b98f3e" />
            <path d="M41 35Q35 46 38 54H62Q65 46 59 35Z" fill={index === "K" ? "#e9e4da" : "#9a6a2e"} />
            <path d="M27 70Q27 55 43 52H57Q73 55 73 70" />
            <path d="M39 53L50 70L61 53L56 51L50 60L44 51Z" fill="#e5b64c" />
            <path d="M43 35V43Q44 51 50 52Q56 51 57 43V35Z" fill="#fbe6cb" />
            {#if index === "K"}<path d="M43 44Q50 48 57 44Q57 54 50 59Q43 54 43 44Z" fill="#e9e4da" />{/if}
            <path d="M45 40h3M52 40h3M50 41v3.5M48 48h4" fill="none" />
            <path d={headgear} fill="#e5b64c" />
            <path d={shape} transform="translate(34 64) scale(0.36)" fill="#fffdf6" stroke="none" />
          </g>
        {/if}
      </g>
    {/each}
    {#if !trump}
      <g class="detail">
        {#each pips ?? [] as [x, y] (`${x} ${y}`)}
          <path d={shape} transform="translate({x} {y}) scale({y > 70 ? -0.98 : 0.98})" />
        {/each}
      </g>
      <path d={shape} transform="translate(50 72) scale(2.4)" class={{ plain: pips ?? headgear }} />
    {/if}
  </svg>
</span>

<style>
  .playing {
    position: absolute;
    inset: 0;
    border-radius: 6cqw;
    background: linear-gradient(160deg, #fffefa, #f6efdd);
    box-shadow: inset 0 0 0 1px #8d8370;
  }

  .scene {
    position: absolute;
    inset: 27cqw 7cqw;
    border-radius: 3cqw;
    box-shadow: 0 0 0 0.9cqw #b98f3e;
  }

  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  text {
    font: 800 21px var(--font-body);
  }

  .trump {
    font: 900 20px var(--font-display);
  }

  .plain {
    display: none;
  }

  /* Too small to count pips: one large symbol says more. */
  @container card (width < 64px) {
    .detail {
      display: none;
    }

    .plain {
      display: inline;
    }
  }
</style>
