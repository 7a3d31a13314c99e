// The ships seen from above, each as it lies in its rule set, at 100 units to a cell.
// A drawing is a path for each layer; ships.css colours the layers.
import { createElement } from "react";

const box = (x, y, width, height, r = 3) =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}z`;
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const each = (values, draw) => values.map(draw).join("");

/** `way` is 1 towards the bow, and -1 towards the stern. */
const turret = (x, way, r) =>
  `M${x - way * r} ${50 - r}h${way * r * 1.3}l${way * r * 0.7} ${r * 0.4}v${r * 1.2}l${-way * r * 0.7} ${r * 0.4}h${-way * r * 1.3}z`;
const barrels = (x, way, offsets, length) =>
  each(offsets, (y) => `M${x} ${50 + y}h${way * length}`);
const aircraft = (x, y) =>
  `M${x - 12} ${y}h26M${x + 5} ${y}l-9-11M${x + 5} ${y}l-9 11M${x - 12} ${y - 4}v8`;
const crack = (x, top = 16) =>
  `M${x} ${top}l9 ${(50 - top) * 0.55}l-14 ${(50 - top) * 0.4}l13 ${(50 - top) * 0.5}l-7 ${(50 - top) * 0.55}`;

const DRAWINGS = {
  // A container ship with a crane over its side deck.
  L: {
    hull: "M50 5Q85 38 86 100V200Q86 214 100 214H172Q193 214 193 235V265Q193 286 172 286H34Q14 286 14 266V100Q15 38 50 5z",
    deck: "M50 20Q76 48 77 100V204Q77 223 96 223H170Q184 223 184 237V263Q184 277 170 277H36Q23 277 23 264V100Q24 48 50 20z",
    cargo:
      box(28, 72, 20, 38, 1) +
      box(52, 114, 20, 38, 1) +
      box(28, 156, 20, 38, 1) +
      box(136, 230, 38, 18, 1),
    fittings:
      box(52, 72, 20, 38, 1) +
      box(28, 114, 20, 38, 1) +
      box(52, 156, 20, 38, 1) +
      box(136, 252, 38, 18, 1) +
      disc(50, 48, 7) +
      disc(104, 250, 13),
    towers: box(22, 222, 56, 22) + box(32, 244, 36, 26),
    lines: `M28 229H72M104 250L150 204${disc(50, 257, 5)}`,
    damage: "M14 108l20-9l12 15l18-13l22 8M112 214l9 20l-12 16l12 15l-6 21",
  },
  // A sea fort with a helipad.
  Block: {
    hull: `${each(
      [
        [32, 32],
        [168, 32],
        [32, 168],
        [168, 168],
      ],
      ([x, y]) => disc(x, y, 22),
    )}M54 16H146L184 54V146L146 184H54L16 146V54z`,
    deck: "M58 26H142L174 58V142L142 174H58L26 142V58z",
    fittings:
      disc(100, 100, 41) +
      each(
        [
          [52, 52],
          [148, 52],
          [52, 148],
          [148, 148],
        ],
        ([x, y]) => disc(x, y, 12),
      ),
    towers: box(78, 30, 44, 18) + box(30, 84, 18, 32),
    cargo: box(80, 154, 40, 14, 1) + box(154, 86, 14, 28, 1),
    lines: "M52 52L28 28M148 52L172 28M52 148L28 172M148 148L172 172",
    paint: `${disc(100, 100, 31)}M89 85v30M111 85v30M89 100h22`,
    damage: "M112 16l-14 36l16 20l-22 30l14 26l-16 22l8 34M16 112l30-10l22 12l24-12",
  },
  // A cruiser.
  Line: {
    hull: "M30 19H280Q356 22 394 50Q356 78 280 81H30Q7 76 7 50Q7 24 30 19z",
    deck: "M32 27H280Q342 30 374 50Q342 70 280 73H32Q16 68 16 50Q16 32 32 27z",
    towers: `${box(112, 35, 150, 30, 8)}M222 28h26l16 12v20l-16 12h-26z`,
    fittings:
      turret(72, -1, 15) + turret(300, 1, 15) + box(134, 41, 26, 18, 9) + box(176, 41, 26, 18, 9),
    lines: `${barrels(58, -1, [-5, 5], 30)}${barrels(314, 1, [-5, 5], 32)}M246 37l9 7v12l-9 7`,
    damage: crack(104, 19) + crack(278, 19),
  },
  "Aircraft Carrier": {
    hull: "M8 26L28 15H150L168 6H336L354 17H458L493 34V66L458 83H310L292 94H140L122 85H28L8 74z",
    fittings:
      "M16 31L32 23H152L170 14H333L351 25H456L485 39V61L456 75H307L289 86H143L125 77H32L16 69z",
    towers: box(218, 9, 84, 20) + disc(316, 19, 7),
    lines: "M232 19h14M258 19h30",
    paint: `${each([28, 78, 128, 178, 228, 278, 328, 378, 428], (x) => `M${x} 50h28`)}${aircraft(196, 72)}${aircraft(256, 72)}${aircraft(104, 35)}${aircraft(404, 36)}`,
    damage: crack(196, 6) + crack(396),
  },
  Battleship: {
    hull: "M56 12H250Q346 16 395 50Q346 84 250 88H56Q5 80 5 50Q5 20 56 12z",
    cargo: "M58 20H250Q330 23 374 50Q330 77 250 80H58Q14 74 14 50Q14 26 58 20z",
    towers: `M122 34l12-8h76l18 12v24l-18 12h-76l-12-8z`,
    fittings:
      turret(84, -1, 19) +
      turret(258, 1, 19) +
      turret(322, 1, 14) +
      disc(152, 50, 13) +
      box(184, 38, 22, 24),
    lines:
      barrels(66, -1, [-9, 0, 9], 36) +
      barrels(276, 1, [-9, 0, 9], 26) +
      barrels(336, 1, [-5, 5], 26),
    damage: crack(108, 12) + crack(230, 12),
  },
  Destroyer: {
    hull: "M9 26H180Q252 28 295 50Q252 72 180 74H9z",
    deck: "M16 33H180Q238 35 272 50Q238 65 180 67H16z",
    towers: "M84 37h84l18 13l-18 13h-84z",
    fittings: turret(216, 1, 10) + box(94, 43, 16, 14) + box(120, 43, 16, 14) + disc(46, 50, 17),
    lines: `${barrels(226, 1, [0], 26)}M154 34v32M164 42l9 8l-9 8`,
    paint: disc(46, 50, 10),
    damage: crack(72, 26) + crack(194, 26),
  },
  Submarine: {
    hull: "M10 27h14l16 15v16l-16 15h-14zM222 14h16l6 16v40l-6 16h-16zM18 50Q52 26 116 26H246Q293 28 293 50Q293 72 246 74H116Q52 74 18 50z",
    fittings: "M34 50Q62 33 116 33H246Q284 35 284 50Q284 65 246 67H116Q62 67 34 50z",
    towers: "M158 50Q172 39 196 39Q214 40 214 50Q214 60 196 61Q172 61 158 50z",
    lines: "M190 50h12",
    paint: each([84, 102, 120, 138], (x) => disc(x, 50, 3)),
    damage: crack(102, 26) + crack(216, 26),
  },
  "Patrol Boat": {
    hull: "M18 23H104Q164 25 192 50Q164 75 104 77H18Q9 50 18 23z",
    deck: "M24 31H104Q150 33 174 50Q150 67 104 69H24Q19 50 24 31z",
    towers: "M66 35h46l14 15l-14 15h-46z",
    cargo: box(30, 40, 26, 20, 9),
    fittings: disc(146, 50, 7) + disc(82, 50, 5),
    lines: "M150 50h16M106 40l9 10l-9 10",
    damage: crack(96, 23),
  },
  "Torpedo Boat": {
    hull: "M14 28H48Q80 30 94 50Q80 70 48 72H14Q7 50 14 28z",
    deck: "M19 35H48Q70 37 81 50Q70 63 48 65H19Q15 50 19 35z",
    towers: "M36 42h18l9 8l-9 8h-18z",
    lines: "M22 39h10M22 61h10M66 50h10",
    damage: crack(28, 28),
  },
};

const LAYERS = [
  "shadow",
  "hull",
  "deck",
  "cargo",
  "towers",
  "fittings",
  "lines",
  "paint",
  "damage",
];

export function ShipArt({ name, pose }) {
  const paths = { shadow: DRAWINGS[name].hull, ...DRAWINGS[name] };
  return createElement(
    "g",
    { transform: `${pose} scale(.01)` },
    LAYERS.map(
      (layer) =>
        paths[layer] &&
        createElement("path", { key: layer, d: paths[layer], className: `art-${layer}` }),
    ),
  );
}
