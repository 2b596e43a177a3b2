<!-- A value in a corner of a trading card. One that has changed in play shows an arrow, up or down. -->
<script lang="ts">
  import type { Badge, BadgeShape } from "../api";
  import { css, fromHex, mix, NIGHT, WHITE } from "./art/colour";
  import { disc, rosette } from "./art/shapes";

  let { badge, current }: { badge: Badge; current: string } = $props();

  const OUTLINES: Record<BadgeShape, string> = {
    disc: disc(0, 0, 9.6),
    gem: rosette([0, 0], 6, [10.8]),
    burst: rosette([0, 0], 10, [11.2, 8.8]),
    shield: "M0 -10.5Q4 -8 9.4 -8.4Q10.6 6 0 11Q-10.6 6 -9.4 -8.4Q-4 -8 0 -10.5Z",
    heart: "M0 -7C5 -13 13 -8 10.4 0Q8 6 0 11Q-8 6 -10.4 0C-13 -8 -5 -13 0 -7Z",
  };

  const id = $props.id();
  const colour = $derived(fromHex(badge.colour));
  const change = $derived(Math.sign(Number(current) - Number(badge.value)) || 0);
  const ink = $derived(change > 0 ? "#9dffa8" : change < 0 ? "#ffe45e" : "#fff");
</script>

<svg class={badge.corner.split("-")} viewBox="-12 -12 24 24" aria-hidden="true">
  <radialGradient {id} cx="0.35" cy="0.2" r="0.9">
    <stop stop-color={css(mix(colour, WHITE, 0.45))} />
    <stop offset="0.4" stop-color={badge.colour} />
    <stop offset="1" stop-color={css(mix(colour, NIGHT, 0.6))} />
  </radialGradient>
  <path d={OUTLINES[badge.shape]} stroke="#0b0a10" stroke-width="2.6" />
  <path d={OUTLINES[badge.shape]} fill="url(#{id})" stroke="var(--light)" stroke-width="1.1" />
  <text y="0.35em" font-size={Math.min(15, 26 / Math.max(1, current.length))} fill={ink}>{current}</text>
  {#if change}
    <path
      d="M8 -10l3.5 5h-7Z"
      fill={ink}
      stroke="#0b0a10"
      transform={change < 0 ? "rotate(180 8 -7.5)" : ""}
    />
  {/if}
</svg>

<style>
  svg {
    position: absolute;
    width: 24cqw;
    height: 24cqw;
    margin: -3.6cqw;
    overflow: visible;
    stroke-linejoin: round;
    /* A table that turns the card says how to keep its figures upright. */
    rotate: var(--upright, none);
  }

  .top {
    top: 0;
  }

  .bottom {
    bottom: 0;
  }

  .left {
    left: 0;
  }

  .right {
    right: 0;
  }

  text {
    font-weight: 900;
    paint-order: stroke;
    stroke: #0b0a10;
    stroke-width: 2.2;
    text-anchor: middle;
  }

  @container card (width < 116px) {
    svg {
      width: 33cqw;
      height: 33cqw;
    }
  }
</style>
