/** Ground, and what grows or is built on it. Farther layers take a lighter tone, as haze would give. */

import { type Brush, GROUND, type Point, SIZE, times } from "../brush";
import { box, disc, limb, line, path, polygon, repeat, rosette, sliver } from "../shapes";

/** A tone that pales into mist towards `bottom`. */
export function misty(brush: Brush, top: number, bottom: number, depth: number): CanvasGradient {
  return brush.fade(top, bottom, brush.tone(depth), brush.tone(depth - 0.2));
}

function below(outline: Point[]): Path2D {
  return path(polygon([...outline, [SIZE + 40, SIZE], [-40, SIZE]]));
}

/** Rolling ground with a lit crest. Gives its height at any x. */
export function hills(
  brush: Brush,
  y: number,
  swell: number,
  depth: number,
  rough = 0,
): (x: number) => number {
  const [slow, quick] = [brush.between(0, 6), brush.between(0, 6)];
  const height = (x: number) => y + swell * (Math.sin(slow + x / 38) + 0.4 * Math.sin(quick + x / 15));
  const crest = Array.from({ length: 52 }, (_, i): Point => [
    i * 4 - 2,
    height(i * 4) + brush.between(-rough, rough),
  ]);
  brush.fill(misty(brush, y - swell, y + 45, depth), below(crest));
  brush.stroke(brush.tone(depth - 0.3, 0.5), 0.6, path(line(crest)));
  return height;
}

/** One mountain with a lit flank. */
function peak(brush: Brush, [x, top]: Point, base: number, depth: number, snow: boolean) {
  const rise = base - top;
  const slope = (lean: number, jitter: number) =>
    Array.from({ length: 7 }, (_, i): Point => [
      x + (lean * rise * (i + 1)) / 6 + brush.between(-jitter, jitter),
      top + (rise * (i + 1)) / 6,
    ]);
  const [left, spur, right] = [slope(-0.85, 3), slope(0.1, 6), slope(0.85, 3)];
  const outline = path(polygon([...[...left].reverse(), [x, top], ...right]));
  brush.fill(misty(brush, top, base, depth), outline);
  if (snow) {
    const [from, to] = [left[1]?.[0] ?? x, right[1]?.[0] ?? x];
    const hem = [1, 2, 3, 4, 5].map((i): Point => [
      from + ((to - from) * i) / 6,
      top + rise * brush.between(0.02, 0.1) + rise * (i % 2 ? 0.2 : 0.33),
    ]);
    brush.fill(
      brush.tone(0.04),
      path(polygon([[x, top], ...left.slice(0, 2), ...hem, ...right.slice(0, 2).reverse()])),
    );
  }
  const shade = brush.fade(top, base, brush.tone(depth + 0.22, 0.65), brush.tone(depth + 0.1, 0.15));
  brush.fill(shade, path(polygon([[x, top], ...spur, ...right.reverse()])));
}

export function range(brush: Brush, top: number, base: number, depth: number, snow = false) {
  brush.across((base - top) * 0.7, (x) => peak(brush, [x, top + brush.between(-14, 16)], base, depth, snow));
}

export function pine(x: number, y: number, height: number): string {
  const tier = (i: number) => {
    const [tip, reach] = [y - height + i * height * 0.13, height * (0.07 + i * 0.032)];
    const hem = tip + height * 0.27;
    return `M${x} ${tip}Q${x + reach * 0.4} ${hem - 2} ${x + reach} ${hem}H${x - reach}Q${x - reach * 0.4} ${hem - 2} ${x} ${tip}Z`;
  };
  return repeat(6, tier) + box(x - height * 0.02, y - height * 0.1, height * 0.04, height * 0.2);
}

export function pinewood(brush: Brush, y: number, height: number, depth: number) {
  const ground = hills(brush, y, 5, depth);
  let trees = "";
  brush.across(height * 0.3, (x) => (trees += pine(x, ground(x) + 3, height * brush.between(0.6, 1.2))));
  brush.fill(misty(brush, y - 5, y + 45, depth), path(trees));
}

/** A leafless tree that forks as it grows. */
export function bareTree(brush: Brush, from: Point, length: number, lean: number, width: number): string {
  const [x, y] = [from[0] + Math.sin(lean) * length, from[1] - Math.cos(lean) * length];
  const bough = sliver(from, [x, y], brush.between(-0.25, 0.25) * length, width, width * 0.58);
  if (width < 1) return bough;
  const fork = (side: number) =>
    bareTree(
      brush,
      [x, y],
      length * brush.between(0.55, 0.8),
      lean + side * brush.between(0.2, 0.8),
      width * 0.56,
    );
  return bough + fork(-1) + fork(1);
}

/** Leaves that hang into the picture from its top corners. */
export function canopy(brush: Brush, depth: number, reach: number) {
  const leaf = path("M0 0Q5 -4.5 13 0Q5 4.5 0 0Z");
  times(64, () => {
    const x = brush.between(0, SIZE);
    const y = brush.between(0, 8 + reach * ((x - 100) / 100) ** 2);
    const colour = brush.tone(depth + brush.between(-0.07, 0.07));
    brush.placed([x, y], brush.between(0.7, 1.4), brush.between(0, 3.1), () => brush.fill(colour, leaf));
  });
}

export function gear(brush: Brush, centre: Point, radius: number, depth: number) {
  const [root, teeth] = [radius - Math.min(6, radius * 0.2), Math.round(6 + radius / 4)];
  const rim = rosette([0, 0], teeth, [radius, radius, root, root]);
  const hole = `M${root * 0.72} 0a1 1 0 0 0 ${-root * 1.44} 0a1 1 0 0 0 ${root * 1.44} 0Z`;
  const spoke = path(box(-root * 0.8, -root * 0.07, root * 1.6, root * 0.14));
  brush.placed(centre, 1, brush.between(0, 1), () => {
    times(3, (i) =>
      brush.placed([0, 0], 1, (i * Math.PI) / 3, () => brush.fill(brush.tone(depth + 0.04), spoke)),
    );
    brush.fill(
      brush.fade(-radius, radius, brush.tone(depth - 0.08), brush.tone(depth + 0.08)),
      path(rim + hole),
    );
    brush.stroke(brush.tone(depth - 0.35, 0.6), 0.6, path(rim + hole));
    brush.fill(brush.tone(depth), path(disc(0, 0, root * 0.24)));
    brush.fill(brush.tone(depth - 0.35), path(disc(0, 0, root * 0.08)));
  });
}

/** A row of roofs and spires, or of chimneys, with lit windows. */
export function skyline(brush: Brush, base: number, height: number, depth: number, chimneys = false) {
  let [walls, windows] = [box(0, base, SIZE, SIZE - base), ""];
  brush.across(13, (x) => {
    const [width, top] = [brush.between(8, 16), base - height * brush.between(0.3, 1)];
    const spire = polygon([
      [x - 1.5, top],
      [x + width / 2, top - width * brush.between(0.6, 1.9)],
      [x + width + 1.5, top],
    ]);
    const crown = brush.chance(0.3) ? disc(x + width / 2, top, width / 2) : spire;
    walls +=
      box(x, top, width, base - top + 1) + (chimneys ? box(x + 2, top - brush.between(4, 26), 3, 30) : crown);
    windows += repeat(2, () => box(x + brush.between(2, width - 3), brush.between(top + 3, base), 1.4, 2.8));
  });
  brush.fill(misty(brush, base - height, base + 25, depth), path(walls));
  brush.fill(brush.tone(0.12, depth), path(windows));
}

/** A row of breakers with foam on their crests. */
export function swell(brush: Brush, y: number, height: number, depth: number) {
  let crest = `M-60 ${y}`;
  for (let x = -brush.between(10, 50); x < SIZE;) {
    const [h, width] = [height * brush.between(0.6, 1.3), height * brush.between(2.6, 4.2)];
    const tip = x + width * 0.78;
    crest += `L${x} ${y}C${x + width * 0.35} ${y} ${x + width * 0.4} ${y - h * 1.35} ${tip} ${y - h * 0.85}`;
    crest += `C${tip - h * 0.6} ${y - h * 0.7} ${tip - h * 0.3} ${y} ${(x += width)} ${y}`;
  }
  const water = brush.fade(y - height, y + height * 1.6, brush.tone(depth - 0.16), brush.tone(depth + 0.1));
  brush.fill(water, path(`${crest}V${SIZE}H-60Z`));
  brush.stroke(
    brush.fade(y - height, y, brush.tone(0.02), brush.tone(0.3, 0.15)),
    0.4 + height / 11,
    path(crest),
  );
}

/** Still water, with a path of light below `x`. */
export function pool(brush: Brush, y: number, x: number) {
  brush.wash(brush.fade(y, SIZE, brush.tone(0.42), brush.tone(0.85)), y);
  const glint = (i: number) =>
    disc(x + brush.between(-8 - i, 8 + i), y + 1 + i * 1.8, brush.between(4, 15), 0.45);
  brush.fill(brush.tone(0.08, 0.7), path(repeat(22, glint)));
}

export function flames(brush: Brush, y: number, height: number, depth: number) {
  brush.across(height * 0.3, (x) => {
    // Taller at the sides, to leave the subject clear.
    const h = height * brush.between(0.5, 1) * (0.45 + Math.abs(x - 100) / 100);
    const sway = h * brush.between(-0.1, 0.1);
    const tongue = limb(
      h * 0.36,
      0,
      x,
      y + 8,
      x + sway,
      y - h * 0.3,
      x - sway,
      y - h * 0.68,
      x + sway * 0.7,
      y - h,
    );
    brush.fill(brush.fade(y - h, y + 8, brush.tone(depth + 0.06), brush.tone(depth - 0.2)), path(tongue));
  });
}

export function crystals(brush: Brush, at: Point, height: number, depth: number, angle = 0) {
  for (const lean of [-0.75, 0.7, -0.35, 0.35, 0]) {
    const h = height * (1 - Math.abs(lean) * 0.6) * brush.between(0.8, 1.1);
    const w = h * 0.14;
    brush.placed(at, 1, angle + lean + brush.between(-0.1, 0.1), () => {
      const side = (edge: number) => path(`M0 6V${-h}L${edge} ${-h * 0.8}L${edge * 0.7} 6Z`);
      brush.fill(brush.fade(-h, 0, brush.tone(depth - 0.42), brush.tone(depth - 0.05)), side(-w));
      brush.fill(brush.fade(-h, 0, brush.tone(depth - 0.1), brush.tone(depth + 0.15)), side(w));
      brush.stroke(brush.tone(0.05, 0.55), 0.5, path(`M${-w} ${-h * 0.8}L0 ${-h}V${-h * 0.3}`));
    });
  }
}

/** Blades of grass or reeds along the front, tallest at the sides. */
export function grass(brush: Brush, height: number) {
  let blades = "";
  brush.across(3.4, (x) => {
    const h = height * brush.between(0.4, 1) * (0.3 + ((x - 100) / 90) ** 2);
    const lean = brush.between(-0.6, 0.6) * h;
    blades += sliver([x, GROUND + 8], [x + lean, GROUND + 2 - h], -lean / 2, 2.6);
  });
  brush.fill(brush.tone(0.97), path(blades));
}

/** The rocky ledge in front, level where the subject stands. */
export function ledge(brush: Brush) {
  const edge = Array.from({ length: 21 }, (_, i): Point => {
    const away = Math.max(0, Math.abs(i - 10) - 5);
    return [i * 10, GROUND - 2 + brush.between(-1, 1) * (1 + away) + away * 1.4];
  });
  brush.fill(brush.fade(GROUND - 4, GROUND + 20, brush.tone(0.84), brush.tone(1)), below(edge));
  brush.stroke(brush.tone(0.35, 0.8), 0.8, path(line(edge)));
  const facet = () =>
    `M${brush.between(0, SIZE)} ${GROUND + brush.between(4, 20)}l9 -2l${brush.between(4, 12)} 3l-12 1.5Z`;
  brush.fill(brush.tone(0.7, 0.45), path(repeat(9, facet)));
}
