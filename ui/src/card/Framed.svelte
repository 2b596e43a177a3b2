<!-- A trading card. Lengths are in hundredths of its width; a small one gives its text box to the art. -->
<script lang="ts">
  import type { Face } from "../api";
  import Art from "./Art.svelte";
  import { css, fromHex, mix, NIGHT } from "./art/colour";
  import CornerBadge from "./CornerBadge.svelte";
  import { finish } from "./metals";

  let { face, values }: { face: Face; values: Partial<Record<string, string>> } = $props();

  /** Flavour gives way to rules text when the two together pass this many characters. */
  const ROOM_FOR_FLAVOUR = 85;

  const PARCHMENT = fromHex("#ecd9ad");

  const id = $props.id();
  const look = $derived(face.look);
  const trim = $derived(finish(look.tier));
  const main = $derived(fromHex(look.palette.main));
  const flavour = $derived(
    !face.text || face.text.length + look.flavour.length <= ROOM_FOR_FLAVOUR ? look.flavour : "",
  );
  const footed = $derived(look.badges.some(({ corner }) => corner.startsWith("bottom")));

  /** Roughly the characters that the text takes, counting what line breaks waste. */
  const bulk = $derived(
    [...face.text.split("\n"), flavour].reduce((sum, line) => sum + (line ? line.length + 14 : 0), 0),
  );
  const artHeight = $derived(bulk === 0 ? 98 : bulk > (footed ? 95 : 120) ? 62 : 74);
  const textSize = $derived(
    Math.min(7.4, Math.sqrt((((footed ? 103 : 113) - artHeight - 8) * 140) / Math.max(1, bulk))),
  );
  const nameSize = $derived(Math.min(8, Math.max(5.6, 124 / face.name.length)));
</script>

<span
  class="framed"
  style:--light={trim.light}
  style:--metal={trim.metal}
  style:--dark={trim.dark}
  style:--main={look.palette.main}
  style:--deep={css(mix(main, NIGHT, 0.62))}
  style:--ink={css(mix(main, NIGHT, 0.84))}
  style:--paper={css(mix(main, PARCHMENT, 0.86))}
  style:--art="{artHeight}cqw"
>
  <span class="window"><Art {face} /></span>
  <span class={["box", { footed }]} style:font-size="{textSize}cqw">
    {#if look.type_line}<span class="type">{look.type_line}</span>{/if}
    <span class="words">
      {#if face.text}<span>{face.text}</span>{/if}
      {#if flavour}<i>{flavour}</i>{/if}
    </span>
  </span>
  <svg viewBox="0 0 100 140" aria-hidden="true">
    <linearGradient id="{id}-metal" x2="5" y2="16" gradientUnits="userSpaceOnUse" spreadMethod="reflect">
      <stop stop-color={trim.light} />
      <stop offset="0.55" stop-color={trim.metal} />
      <stop offset="1" stop-color={trim.dark} />
    </linearGradient>
    {#if trim.ornament}
      <path d={trim.ornament} fill="url(#{id}-metal)" />
      <path d={trim.ornament} fill="url(#{id}-metal)" transform="matrix(-1 0 0 1 100 0)" />
    {/if}
    {#if look.tier > 1}<path d={trim.gem} fill={trim.gemColour} transform="translate(50 5) scale(0.6)" />{/if}
    <path d={trim.gem} fill={trim.gemColour} transform="translate(50 134)" class="gem" />
  </svg>
  <span class="name" style:--size="{nameSize}cqw"><span>{face.name}</span></span>
  {#each look.badges as badge (badge.corner)}
    <CornerBadge {badge} current={values[badge.column] ?? badge.value} />
  {/each}
</span>

<style>
  .framed {
    position: absolute;
    inset: 0;
    border: 2.4cqw solid transparent;
    border-radius: 6cqw;
    background:
      linear-gradient(var(--main), var(--deep) 60%, var(--ink)) padding-box,
      linear-gradient(
          150deg,
          var(--light),
          var(--metal) 18%,
          var(--dark) 38%,
          var(--light) 52%,
          var(--metal) 66%,
          var(--dark)
        )
        border-box;
    box-shadow:
      0 0 0 0.5cqw #0b0a10,
      inset 0 0 0 0.5cqw #0b0a10;
    font-family: var(--font-body);
    font-weight: 400;
    letter-spacing: 0;
    text-align: center;
    text-transform: none;
    white-space: normal;
  }

  .framed > * {
    position: absolute;
    box-sizing: border-box;
  }

  .window {
    inset: 2.2cqw 2.2cqw auto;
    height: calc(var(--art) + 3cqw);
    border-radius: 22cqw 22cqw 0 0 / 14cqw 14cqw 0 0;
    box-shadow:
      0 0 0 0.6cqw var(--metal),
      0 0 0 1.1cqw var(--ink);
  }

  svg {
    inset: -2.4cqw;
    width: 100cqw;
    height: 140cqw;
    overflow: visible;
    stroke: #140d08;
    stroke-width: 0.5;
    stroke-linejoin: round;
  }

  .gem {
    stroke-width: 1.6;
    paint-order: stroke;
  }

  .name {
    top: var(--art);
    right: -1cqw;
    left: -1cqw;
    display: grid;
    place-items: center;
    height: 14cqw;
    padding: 0 3cqw;
    border: 0.8cqw solid var(--metal);
    border-top-color: var(--light);
    border-radius: 3cqw / 7cqw;
    background: linear-gradient(var(--deep), var(--ink));
    box-shadow: 0 0.4cqw 0 0.5cqw #0b0a10b0;
    color: #fff8e7;
    font: 700 var(--size) / 1.02 var(--font-display);
  }

  .name span {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    padding-bottom: 0.1em;
    overflow: hidden;
    overflow-wrap: anywhere;
  }

  .box {
    inset: calc(var(--art) + 12cqw) 3cqw 3cqw;
    display: flex;
    flex-direction: column;
    align-items: center;
    padding: 2cqw 3cqw 3cqw;
    border-radius: 0 0 3cqw 3cqw;
    background: radial-gradient(at 50% 50%, #fbf2da 25%, var(--paper));
    box-shadow: 0 0 0 0.5cqw var(--ink);
    color: #211a12;
  }

  .footed {
    padding-bottom: 13cqw;
  }

  .type {
    flex: none;
    max-width: 100%;
    padding: 0.9cqw 4cqw 0.3cqw;
    overflow: hidden;
    border-radius: 0 0 3cqw 3cqw;
    background: var(--deep);
    color: #fff8e7;
    font-size: 4.8cqw;
    font-weight: 800;
    letter-spacing: 0.06em;
    line-height: 1.2;
    text-overflow: ellipsis;
    text-transform: uppercase;
    white-space: nowrap;
  }

  .words {
    display: grid;
    gap: 1cqw;
    min-height: 0;
    margin: auto 0;
    overflow: hidden;
    font-weight: 650;
    line-height: 1.14;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  i {
    color: #43351f;
    font-size: 0.9em;
    font-weight: 550;
  }

  @container card (width < 116px) {
    .words,
    .footed {
      display: none;
    }

    .box {
      top: 116cqw;
      padding: 0;
      background: none;
      box-shadow: none;
    }

    .type {
      padding: 2cqw 0 0;
      background: none;
      font-size: 9.5cqw;
      letter-spacing: 0;
    }

    .window {
      height: 98cqw;
    }

    .name {
      top: 86cqw;
      height: 29cqw;
      padding: 0 1cqw;
      border-radius: 4cqw;
      font: 800 max(8px, 11.5cqw) / 1.02 var(--font-body);
    }

    .footed ~ .name {
      top: 82cqw;
    }
  }

  @container card (width < 54px) {
    .name,
    .box {
      display: none;
    }

    .window {
      height: 130cqw;
    }
  }
</style>
