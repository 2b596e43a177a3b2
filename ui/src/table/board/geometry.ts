/** Rectangles on the table, in pixels from its top left corner. */

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** A card's height over its width. */
export const TALL = 1.4;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function between(left: number, top: number, right: number, bottom: number): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

/** Gives each item a part of `rect` in proportion to its weight, from the left or from the top. */
export function divide<Item>(
  rect: Rect,
  direction: "across" | "down",
  items: Item[],
  weigh: (item: Item) => number = () => 1,
): [Item, Rect][] {
  const [start, length] = direction === "across" ? (["x", "width"] as const) : (["y", "height"] as const);
  const unit = rect[length] / sum(items.map(weigh));
  let next = rect[start];
  return items.map((item) => {
    const part = { ...rect, [start]: next, [length]: weigh(item) * unit };
    next += part[length];
    return [item, part];
  });
}
