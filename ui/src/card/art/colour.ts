/** Just enough colour arithmetic to light a scene from two colours. */

export type Colour = readonly [red: number, green: number, blue: number];

export const WHITE: Colour = [255, 255, 255];
export const NIGHT: Colour = [9, 8, 26];

export function fromHex(hex: string): Colour {
  const rgb = Number.parseInt(hex.slice(1), 16) || 0;
  return [(rgb >> 16) & 255, (rgb >> 8) & 255, rgb & 255];
}

export function css([red, green, blue]: Colour, alpha = 1): string {
  return `rgba(${Math.round(red)},${Math.round(green)},${Math.round(blue)},${alpha})`;
}

export function mix(from: Colour, to: Colour, amount: number): Colour {
  const channel = (index: 0 | 1 | 2) => from[index] + (to[index] - from[index]) * amount;
  return [channel(0), channel(1), channel(2)];
}

/** Turns the hue by rotating about the axis of greys. */
export function turn([red, green, blue]: Colour, degrees: number): Colour {
  const angle = (degrees * Math.PI) / 180;
  const [grey, cos, sin] = [(red + green + blue) / 3, Math.cos(angle), Math.sin(angle) / Math.sqrt(3)];
  const channel = (own: number, before: number, after: number) =>
    Math.min(255, Math.max(0, grey + (own - grey) * cos + (before - after) * sin));
  return [channel(red, blue, green), channel(green, red, blue), channel(blue, green, red)];
}

/** The colour at `position`, from 0 to 1, along evenly spaced stops. */
export function along(stops: readonly Colour[], position: number): Colour {
  const scaled = Math.min(1, Math.max(0, position)) * (stops.length - 1);
  const from = stops[Math.floor(scaled)] ?? NIGHT;
  return mix(from, stops[Math.ceil(scaled)] ?? from, scaled % 1);
}
