/** Skies, and what hangs in them. */

import { type Brush, type Point, SIZE, times } from "../brush";
import { disc, limb, line, path, polar, polygon, repeat, rosette } from "../shapes";

/** A sky from day (0) to night (1), brightest at the horizon. */
export function sky(brush: Brush, night: number) {
  const depths = [0.55 + night * 0.45, 0.42 + night * 0.4, 0.16 + night * 0.3];
  brush.wash(brush.fade(0, 140, ...depths.map((depth, level) => brush.overhead(depth, 0.7 - level * 0.35))));
  if (night > 0.5) stars(brush, 70 * night);
}

export function stars(brush: Brush, count: number) {
  const anywhere = (): Point => [brush.between(0, SIZE), brush.between(0, 120)];
  brush.fill(brush.tone(0, 0.8), path(repeat(count, () => disc(...anywhere(), brush.between(0.2, 0.7)))));
  brush.fill(
    brush.tone(0),
    path(repeat(count / 14, () => rosette(anywhere(), 4, [brush.between(2, 4), 0.6]))),
  );
}

/** A sun or moon of any size, somewhere above the horizon. Gives its centre. */
export function luminary(brush: Brush, radius = brush.between(14, 46)): Point {
  const stray = 75 - radius * 1.3;
  const centre: Point = [100 + brush.between(-stray, stray), brush.between(48, 84)];
  brush.glow(centre, radius + 62, 0.22, 0.7);
  if (brush.chance(0.5)) {
    times(3, (ring) =>
      brush.fill(brush.tone(0.1, 0.11), path(disc(...centre, radius + 9 + ring * ring * 5 + ring * 8))),
    );
  }
  const face = brush.fade(centre[1] - radius, centre[1] + radius, brush.tone(0), brush.tone(0.2));
  brush.fill(face, path(disc(...centre, radius)));
  return centre;
}

export function rays(brush: Brush, centre: Point, count: number, alpha: number) {
  const ray = (index: number) => {
    const start = (index + brush.between(0, 0.3)) / count;
    return polygon([
      centre,
      polar(centre, 260, start),
      polar(centre, 260, start + brush.between(0.2, 0.55) / count),
    ]);
  };
  brush.fill(brush.tone(0.08, alpha), path(repeat(count, ray)));
}

/** Long thin clouds. */
export function streaks(brush: Brush, count: number, depth: number) {
  times(count, () => {
    const [x, y, reach] = [brush.between(0, SIZE), brush.between(18, 105), brush.between(22, 55)];
    const wisps = repeat(3, (i) =>
      disc(x + brush.between(-20, 20), y + i * 2.4, reach - i * 5, brush.between(1, 2.8)),
    );
    brush.fill(brush.tone(depth, 0.55), path(wisps));
  });
}

/** A bank of heaped cloud, lit along its edge, that fills the sky below `y` or (with a negative bulge) above. */
export function billows(brush: Brush, y: number, bulge: number, depth: number) {
  const [phase, size] = [brush.between(0, 6), Math.abs(bulge)];
  const bank = `M0 ${y + bulge * 0.3}H${SIZE}V${bulge > 0 ? SIZE : 0}H0Z`;
  let heaps = "";
  brush.across(size * 0.9, (x) => {
    heaps += disc(x, y - bulge * 0.5 * Math.sin(phase + x / 34), size * brush.between(0.7, 1.25));
  });

  brush.placed([0, -Math.sign(bulge) * 1.4], 1, 0, () => brush.fill(brush.tone(depth - 0.2), path(heaps)));
  const body = brush.fade(y - bulge * 1.5, y + bulge * 2, brush.tone(depth - 0.04), brush.tone(depth + 0.1));
  brush.fill(body, path(bank));
  brush.fill(body, path(heaps));
}

export function lightning(brush: Brush, x: number) {
  const bolt = (from: Point, steps: number, drift: number): Point[] => {
    let [x, y] = from;
    return [
      from,
      ...Array.from({ length: steps }, (): Point => [
        (x += drift + brush.between(-9, 9)),
        (y += brush.between(6, 15)),
      ]),
    ];
  };
  const trunk = bolt([x, 10], 14, 0);
  const forks = trunk
    .filter((_, index) => index % 4 === 2)
    .map((from) => line(bolt(from, 4, brush.between(-7, 7))));
  brush.glow([x, 70], 70, 0.15, 0.6);
  brush.stroke(brush.tone(0.15, 0.3), 6, path(line(trunk)));
  brush.stroke(brush.tone(0), 1.8, path(line(trunk)));
  brush.stroke(brush.tone(0, 0.85), 0.7, path(forks.join("")));
}

export function aurora(brush: Brush) {
  times(2, () => {
    const [base, phase] = [brush.between(45, 90), brush.between(0, 6)];
    const curtain = brush.fade(-48, 2, brush.tone(0.4, 0), brush.tone(0.3, 0.16), brush.tone(0.12, 0.5));
    brush.across(5, (x) => {
      const y = base + 16 * Math.sin(phase + x / 30) + 5 * Math.sin(x / 11);
      brush.placed([x, y], 1, 0, () => brush.fill(curtain, path("M0 0h7v-48h-7Z")));
    });
  });
}

export function flock(brush: Brush, depth: number) {
  const [x, y] = [brush.chance(0.5) ? 35 : 165, brush.between(35, 70)];
  const bird = path(limb(1.3, 0.2, 0, 0, 2, -2, 5, -1.6) + limb(1.3, 0.2, 0, 0, -2, -2.4, -5, -2.4));
  times(5, () => {
    const at: Point = [x + brush.between(-22, 22), y + brush.between(-14, 14)];
    brush.placed(at, brush.between(0.5, 1), brush.between(-0.3, 0.3), () =>
      brush.fill(brush.tone(depth), bird),
    );
  });
}

/** Sparks, fireflies, snow or dust, in front of everything. */
export function motes(brush: Brush, count: number, stretch = 1) {
  times(count, (index) => {
    const [x, y, radius] = [brush.between(0, SIZE), brush.between(20, 190), brush.between(0.35, 1.1)];
    if (index % 3 === 0) brush.glow([x, y], radius * 6, 0.2, 0.6);
    brush.fill(brush.tone(0.08, 0.9), path(disc(x, y, radius, radius * stretch)));
  });
}
