/** The canvas, the light and the dice with which one picture is painted. */

import { along, type Colour, css, fromHex, mix, NIGHT, turn, WHITE } from "./colour";

/** A picture is this many units square. */
export const SIZE = 200;
/** Where a subject's feet stand. */
export const GROUND = 168;

export type Point = readonly [x: number, y: number];
type Paint = string | CanvasGradient;

export class Brush {
  #state: number;
  readonly #ramp: readonly Colour[];
  readonly #zenith: Colour;

  constructor(
    public context: CanvasRenderingContext2D,
    palette: { main: string; accent: string },
    seed: number,
  ) {
    this.#state = seed;
    const main = turn(fromHex(palette.main), this.between(-13, 13));
    const light = turn(fromHex(palette.accent), this.between(-30, 14));
    this.#zenith = mix(
      turn(main, this.between(25, 70) * (main[0] > main[2] && main[0] > main[1] ? -1 : 1)),
      NIGHT,
      0.5,
    );
    const deep = mix(turn(main, this.between(-22, 22)), NIGHT, 0.58);
    this.#ramp = [mix(light, WHITE, 0.7), light, mix(light, main, 0.55), main, deep, mix(main, NIGHT, 0.92)];
  }

  /** From 0 up to 1 (the Mulberry32 generator). */
  random(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + this.random() * (high - low);
  }

  chance(odds: number): boolean {
    return this.random() < odds;
  }

  /** Calls `draw` at uneven steps from beyond one edge to beyond the other. */
  across(step: number, draw: (x: number) => void) {
    for (let x = -this.between(0, step); x < SIZE + step; x += step * this.between(0.6, 1.4)) draw(x);
  }

  /** The picture's one scale of colour, from its brightest light at 0 to its deepest shade at 1. */
  tone(depth: number, alpha = 1): string {
    return css(along(this.#ramp, depth), alpha);
  }

  /** A tone high in the sky, where a neighbouring hue sets off the picture's own. */
  overhead(depth: number, height: number): string {
    return css(mix(along(this.#ramp, depth), this.#zenith, height));
  }

  /** A gradient through evenly spaced colours, from one height to another. */
  fade(top: number, bottom: number, ...colours: string[]): CanvasGradient {
    return withStops(this.context.createLinearGradient(0, top, 0, bottom), colours);
  }

  fill(paint: Paint, path: Path2D) {
    this.context.fillStyle = paint;
    this.context.fill(path);
  }

  stroke(paint: Paint, width: number, path: Path2D) {
    Object.assign(this.context, {
      strokeStyle: paint,
      lineWidth: width,
      lineCap: "round",
      lineJoin: "round",
    });
    this.context.stroke(path);
  }

  /** Covers the picture between two heights. */
  wash(paint: Paint, top = 0, bottom = SIZE) {
    this.context.fillStyle = paint;
    this.context.fillRect(0, top, SIZE, bottom - top);
  }

  /** A soft light, or with a deep tone a soft shadow. */
  glow([x, y]: Point, radius: number, depth: number, alpha: number) {
    const colours = [1, 0.5, 0.18, 0].map((share) => this.tone(depth, alpha * share));
    this.context.fillStyle = withStops(this.context.createRadialGradient(x, y, 0, x, y, radius), colours);
    this.context.fillRect(x - radius, y - radius, radius * 2, radius * 2);
  }

  /** Draws with the origin moved to `at`, scaled and turned. */
  placed([x, y]: Point, scale: number, angle: number, draw: () => void) {
    this.context.save();
    this.context.translate(x, y);
    this.context.scale(scale, Math.abs(scale));
    this.context.rotate(angle);
    draw();
    this.context.restore();
  }
}

export function withStops(gradient: CanvasGradient, colours: string[]): CanvasGradient {
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}

export function times(count: number, draw: (index: number) => void) {
  for (let index = 0; index < count; index++) draw(index);
}
