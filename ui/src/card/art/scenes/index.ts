/** A landscape for each motif. */

import type { Motif } from "../../../api";
import { type Brush, GROUND, SIZE, times } from "../brush";
import { disc, limb, line, path, polygon, repeat, sliver } from "../shapes";
import * as land from "./land";
import * as air from "./sky";

export interface Scene {
  /** Everything behind the subject. */
  back(brush: Brush): void;
  /** Everything in front of it. */
  front(brush: Brush): void;
}

const forest: Scene = {
  back(brush) {
    air.sky(brush, brush.random());
    air.rays(brush, air.luminary(brush), 14, 0.1);
    if (brush.chance(0.5)) {
      land.range(brush, 88, 140, 0.44);
      land.pinewood(brush, 135, 26, 0.54);
      land.pinewood(brush, 158, 36, 0.7);
      brush.fill(
        brush.tone(0.9),
        path(land.pine(brush.between(0, 16), 175, 140) + land.pine(194, 175, brush.between(90, 150))),
      );
    } else {
      [0.42, 0.58, 0.8].forEach((depth, layer) => trunks(brush, depth, layer));
      land.canopy(brush, 0.66, 75);
      land.canopy(brush, 0.88, 45);
    }
    land.ledge(brush);
  },
  front(brush) {
    land.grass(brush, 24);
    air.motes(brush, 22);
  },
};

function trunks(brush: Brush, depth: number, layer: number) {
  brush.across(20 + layer * 9, (x) => {
    if (Math.abs(x - 100) < 18 + layer * 26) return;
    const [width, lean] = [5 + layer * 5, brush.between(-9, 9)];
    const trunk = limb(width * 1.3, width * 0.6, x, 175, x + lean * 0.2, 110, x + lean, 50, x, -5);
    const bough = limb(
      width * 0.5,
      0.5,
      x + lean * 0.6,
      80,
      x + lean + (100 - x) * 0.2,
      52,
      x + (100 - x) * 0.5,
      25,
    );
    brush.fill(land.misty(brush, 40, 170, depth + 0.05), path(trunk + bough));
  });
  land.hills(brush, 138 + layer * 11, 4, depth, 1);
}

const flame: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0.75, 1));
    if (brush.chance(0.5)) volcano(brush, brush.chance(0.5) ? 48 : 152);
    else air.luminary(brush, brush.between(34, 52));
    air.billows(brush, brush.between(0, 12), -15, 0.9);
    land.hills(brush, 128, 8, 0.86, 2);
    brush.glow([100, 165], 90, 0.35, 0.9);
    land.flames(brush, 165, brush.between(50, 95), 0.56);
    land.flames(brush, 168, 42, 0.28);
    land.ledge(brush);
  },
  front: (brush) => air.motes(brush, 40, 1.7),
};

function volcano(brush: Brush, x: number) {
  brush.glow([x, 66], 95, 0.18, 1);
  air.rays(brush, [x, 72], 16, 0.09);
  const cone = `M${x - 90} 150Q${x - 25} 115 ${x - 11} 70l7 3l6 -2l9 1Q${x + 25} 115 ${x + 90} 150Z`;
  brush.fill(land.misty(brush, 70, 150, 0.82), path(cone));
  const flow = () => {
    const drift = brush.between(-1, 1);
    return limb(
      3,
      0.3,
      x + drift * 7,
      73,
      x + drift * 12 + 3,
      90,
      x + drift * 22 - 3,
      106,
      x + drift * 40,
      130,
    );
  };
  brush.fill(brush.fade(70, 130, brush.tone(0.1), brush.tone(0.45)), path(repeat(4, flow)));
}

const mountain: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0, 0.9));
    air.luminary(brush);
    air.streaks(brush, 4, 0.25);
    land.range(brush, brush.between(64, 88), 150, 0.56, true);
    land.hills(brush, 140, 7, 0.66, 1.5);
    land.pinewood(brush, 158, 14, 0.78);
    air.flock(brush, 0.85);
    land.ledge(brush);
  },
  front: (brush) => air.motes(brush, 8),
};

const gears: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0.3, 1));
    air.rays(brush, air.luminary(brush), 18, 0.08);
    times(3, (i) =>
      land.gear(brush, [i * 85 + brush.between(0, 30), brush.between(85, 130)], brush.between(26, 46), 0.46),
    );
    land.skyline(brush, 160, 40, 0.68, true);
    land.gear(brush, [brush.between(-5, 15), brush.between(110, 165)], brush.between(26, 38), 0.84);
    land.gear(brush, [brush.between(185, 205), brush.between(15, 70)], brush.between(28, 42), 0.8);
    brush.wash(brush.fade(GROUND, SIZE, brush.tone(0.82), brush.tone(1)), GROUND - 2);
    brush.stroke(brush.tone(0.3), 0.8, path(`M0 ${GROUND - 2}H${SIZE}`));
    brush.fill(brush.tone(0.55), path(repeat(20, (i) => disc(5 + i * 10, GROUND + 3, 0.9))));
  },
  front: (brush) => air.motes(brush, 16),
};

const waves: Scene = {
  back(brush) {
    air.sky(brush, brush.random());
    const [x] = air.luminary(brush);
    air.streaks(brush, 3, 0.3);
    air.billows(brush, 122, 11, 0.32);
    land.pool(brush, 124, x);
    air.flock(brush, 0.05);
    land.swell(brush, 146, 6, 0.58);
    land.swell(brush, 162, 12, 0.66);
  },
  front(brush) {
    land.swell(brush, 175, 14, 0.76);
    land.swell(brush, 194, 18, 0.9);
    air.motes(brush, 14);
  },
};

const storm: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0.3, 0.5));
    brush.glow([100, 100], 100, 0.15, 0.8);
    air.billows(brush, 56, -12, 0.56);
    land.range(brush, 122, 165, 0.68);
    air.lightning(brush, brush.between(22, 55));
    if (brush.chance(0.5)) air.lightning(brush, brush.between(150, 180));
    air.billows(brush, 30, -16, 0.72);
    air.billows(brush, 4, -18, 0.86);
    land.ledge(brush);
  },
  front(brush) {
    const drop = () => `M${brush.between(0, 210)} ${brush.between(0, SIZE)}l-4 12`;
    brush.stroke(brush.tone(0.1, 0.3), 0.45, path(repeat(70, drop)));
  },
};

const stars: Scene = {
  back(brush) {
    air.sky(brush, 1);
    const tilt = brush.between(-60, 60);
    times(9, (i) =>
      brush.glow([i * 25, 75 + (tilt * (i - 4)) / 4], brush.between(35, 65), brush.between(0.2, 0.5), 0.55),
    );
    air.stars(brush, 130);
    const sign = Array.from({ length: 7 }, (_, i) => [12 + i * 29, brush.between(14, 58)] as const);
    brush.stroke(brush.tone(0.1, 0.45), 0.45, path(line(sign)));
    brush.fill(brush.tone(0), path(sign.map((star) => disc(...star, 1.3)).join("")));
    const planet = air.luminary(brush, brush.between(9, 15));
    brush.placed(planet, 1, -0.4, () => brush.stroke(brush.tone(0.25, 0.8), 1.2, path(disc(0, 0, 25, 5))));
    land.hills(brush, 148, 6, 0.74, 1);
    land.ledge(brush);
  },
  front: (brush) => air.motes(brush, 14),
};

const shadow: Scene = {
  back(brush) {
    air.sky(brush, 1);
    const radius = brush.between(20, 30);
    const [x, y] = air.luminary(brush, radius);
    brush.fill(brush.tone(0.9), path(disc(x + 2, y - 1.5, radius - 1)));
    brush.glow([100, 125], 85, 0.25, 0.8);
    air.streaks(brush, 4, 0.8);
    const ground = land.hills(brush, 145, 6, 0.68, 1);
    brush.across(42, (x) =>
      brush.fill(brush.tone(0.68), path(land.bareTree(brush, [x, ground(x) + 3], 17, 0, 3.4))),
    );
    brush.fill(
      brush.tone(0.96),
      path(land.bareTree(brush, [6, 175], 62, 0.1, 11) + land.bareTree(brush, [196, 175], 52, -0.1, 9)),
    );
    land.ledge(brush);
  },
  front(brush) {
    times(4, (i) => brush.glow([i * 66, 180], 42, 0.5, 0.35));
    air.motes(brush, 10);
  },
};

const crystal: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0.7, 1));
    brush.glow([100, 95], 100, 0.2, 0.9);
    air.rays(brush, [100, 95], 12, 0.08);
    brush.across(42, (x) => land.crystals(brush, [x, 152], brush.between(35, 70), 0.52));
    brush.across(50, (x) => land.crystals(brush, [x, -2], brush.between(22, 48), 0.82, Math.PI));
    land.hills(brush, 154, 3, 0.72, 2);
    for (const x of [12, 188]) land.crystals(brush, [x, 172], brush.between(55, 100), 0.72);
    land.ledge(brush);
  },
  front: (brush) => air.motes(brush, 26),
};

const bone: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0.5, 1));
    air.luminary(brush);
    air.streaks(brush, 5, 0.7);
    const ground = land.hills(brush, 138, 5, 0.62, 1);
    brush.across(20, (x) => brush.fill(brush.tone(0.7), path(`M${x} ${ground(x) + 3}v-9a3 3 0 0 1 6 0v9Z`)));
    land.hills(brush, 156, 3, 0.76, 1);
    times(8, (i) => {
      const [side, near] = [i % 2 ? 1 : -1, Math.floor(i / 2)];
      const [foot, top] = [52 + near * 12, 98 - near * 22 + brush.between(-7, 7)];
      const rib = path(
        limb(
          5 + near * 2,
          0.5,
          100 + side * foot,
          170,
          100 + side * (foot + 9),
          (170 + top) / 2,
          100 + side * (foot - 4),
          top + 12,
          100 + side * (foot - 20),
          top,
        ),
      );
      brush.fill(brush.fade(top, 170, brush.tone(0.08), brush.tone(0.4), brush.tone(0.8)), rib);
      brush.stroke(brush.tone(0.9, 0.7), 0.6, rib);
    });
    air.flock(brush, 1);
    land.ledge(brush);
  },
  front: (brush) => air.motes(brush, 10),
};

const sun: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0.1, 0.5));
    air.rays(brush, air.luminary(brush, brush.between(32, 50)), 20, 0.22);
    air.billows(brush, 128, 14, 0.3);
    air.flock(brush, 0.75);
    land.hills(brush, 142, 6, 0.58);
    land.hills(brush, 156, 5, 0.7);
    land.ledge(brush);
  },
  front(brush) {
    land.grass(brush, 20);
    air.motes(brush, 18);
  },
};

const frost: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0.7, 1));
    air.aurora(brush);
    brush.glow([100, 115], 90, 0.15, 0.7);
    land.range(brush, 92, 150, 0.54, true);
    land.pinewood(brush, 152, 22, 0.7);
    land.hills(brush, GROUND - 4, 2, 0.22);
  },
  front(brush) {
    land.hills(brush, GROUND + 9, 3, 0.4);
    air.motes(brush, 60);
  },
};

const desert: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0, 0.8));
    air.luminary(brush, brush.between(26, 48));
    air.streaks(brush, 4, 0.4);
    brush.across(75, (x) => {
      const top = brush.between(80, 108);
      const face = (edge: number) =>
        path(
          polygon([
            [x, top],
            [x + edge * (140 - top), 140],
            [x + 10, 140],
          ]),
        );
      brush.fill(land.misty(brush, top, 150, 0.44), face(-1));
      brush.fill(land.misty(brush, top, 150, 0.68), face(1));
    });
    [0.5, 0.62].forEach((depth, layer) => land.hills(brush, 134 + layer * 16, 7, depth));
    land.hills(brush, GROUND - 4, 2, 0.8);
  },
  front: (brush) => void land.hills(brush, GROUND + 10, 4, 0.98),
};

const marsh: Scene = {
  back(brush) {
    air.sky(brush, brush.between(0.6, 1));
    const [x] = air.luminary(brush);
    air.billows(brush, 128, 9, 0.62);
    brush.across(48, (x) => brush.fill(brush.tone(0.7), path(land.bareTree(brush, [x, 134], 24, 0, 5))));
    land.pool(brush, 132, x);
    const vine = () => {
      const x = brush.between(0, SIZE);
      return sliver([x, 0], [x, 14 + brush.between(0.3, 0.9) * Math.abs(x - 100)], brush.between(-5, 5), 3);
    };
    brush.fill(brush.tone(0.92), path(repeat(34, vine)));
    brush.fill(brush.tone(0.92), path(disc(100, GROUND + 6, 68, 9)));
  },
  front(brush) {
    land.grass(brush, 52);
    air.motes(brush, 26);
  },
};

const city: Scene = {
  back(brush) {
    air.sky(brush, brush.random());
    air.luminary(brush);
    air.streaks(brush, 4, 0.35);
    land.skyline(brush, 138, 52, 0.5);
    land.skyline(brush, 164, 44, 0.72);
    air.flock(brush, 0.9);
    land.ledge(brush);
  },
  front: (brush) => air.motes(brush, 10),
};

export const scenes: Record<Motif, Scene> = {
  forest,
  flame,
  mountain,
  gears,
  waves,
  storm,
  stars,
  shadow,
  crystal,
  bone,
  sun,
  frost,
  desert,
  marsh,
  city,
};
