/** Outlines, as SVG path data, which both the canvas and the card's SVG parts can draw. */

import type { Point } from "./brush";

export function polar([x, y]: Point, radius: number, turns: number): Point {
  return [x + radius * Math.sin(turns * 2 * Math.PI), y - radius * Math.cos(turns * 2 * Math.PI)];
}

export function line(points: readonly Point[]): string {
  return `M${points.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L")}`;
}

export function polygon(points: readonly Point[]): string {
  return `${line(points)}Z`;
}

export function disc(x: number, y: number, radius: number, height = radius): string {
  const arc = `a${radius} ${height} 0 1 1`;
  return `M${x - radius} ${y}${arc} ${radius * 2} 0${arc} ${-radius * 2} 0Z`;
}

export function box(x: number, y: number, width: number, height: number): string {
  return `M${x} ${y}h${width}v${height}h${-width}Z`;
}

/** A ring of points whose distances from the centre repeat `radii`: a star, a gear or a regular polygon. */
export function rosette(centre: Point, repeats: number, radii: readonly number[]): string {
  const count = repeats * radii.length;
  const corner = (index: number) => polar(centre, radii[index % radii.length] ?? 0, index / count);
  return polygon(Array.from({ length: count }, (_, index) => corner(index)));
}

/** A smooth stroke through `spine`, given as x, y, x, y and so on, whose width changes from end to end. */
export function limb(fromWidth: number, toWidth: number, ...spine: number[]): string {
  const STEPS = 8;
  const last = spine.length / 2 - 1;
  const knot = (index: number, axis: number) => spine[Math.min(last, Math.max(0, index)) * 2 + axis] ?? 0;
  // A Catmull-Rom spline.
  const at = (position: number, axis: number) => {
    const [index, t] = [Math.floor(position), position - Math.floor(position)];
    const [a, b, c, d] = [
      knot(index - 1, axis),
      knot(index, axis),
      knot(index + 1, axis),
      knot(index + 2, axis),
    ];
    return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
  };
  const edge = (side: number) =>
    Array.from({ length: last * STEPS + 1 }, (_, step): Point => {
      const position = step / STEPS;
      const slope = (axis: number) => at(position + 0.02, axis) - at(position - 0.02, axis);
      const reach = (side * (fromWidth + ((toWidth - fromWidth) * position) / last)) / 2;
      const scale = reach / (Math.hypot(slope(0), slope(1)) || 1);
      return [at(position, 0) - slope(1) * scale, at(position, 1) + slope(0) * scale];
    });
  return polygon([...edge(1), ...edge(-1).reverse()]);
}

export function repeat(count: number, shape: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => shape(index)).join("");
}

export function path(data: string): Path2D {
  return new Path2D(data);
}

/** A tapering stroke with one bend: far cheaper than a limb, for what is drawn by the hundred. */
export function sliver([x, y]: Point, [toX, toY]: Point, bend: number, width: number, toWidth = 0): string {
  const length = Math.hypot(toX - x, toY - y) || 1;
  const beside = (atX: number, atY: number, reach: number) =>
    `${(atX - ((toY - y) * reach) / length).toFixed(1)} ${(atY + ((toX - x) * reach) / length).toFixed(1)}`;
  const middle = (side: number) =>
    beside((x + toX) / 2, (y + toY) / 2, bend + (side * (width + toWidth)) / 4);
  const out = `M${beside(x, y, width / 2)}Q${middle(1)} ${beside(toX, toY, toWidth / 2)}`;
  return `${out}L${beside(toX, toY, -toWidth / 2)}Q${middle(-1)} ${beside(x, y, -width / 2)}Z`;
}
