// Each sound as a few notes. A note is [wave, start in seconds, length, loudness, pitch in Hz, and
// the pitch that it glides to]. The pitch of noise is where its low-pass filter cuts off.

const tune = (wave, step, length, loudness, pitches, start = 0) =>
  pitches.map((pitch, n) => [wave, start + n * step, length, loudness, pitch]);

export const SCORES = {
  miss: [
    ["sine", 0, 0.12, 0.22, 520, 170],
    ["noise", 0.03, 0.38, 0.16, 3200, 700],
  ],
  hit: [
    ["sine", 0, 0.32, 0.5, 150, 50],
    ["noise", 0, 0.36, 0.42, 1400, 130],
  ],
  sunk: [
    ["sine", 0, 0.6, 0.55, 120, 38],
    ["noise", 0, 0.8, 0.45, 1700, 90],
    ["triangle", 0.18, 0.7, 0.14, 330, 82],
    ...[0.55, 0.68, 0.8].map((start, n) => ["sine", start, 0.08, 0.09, 300 + n * 70, 620 + n * 90]),
  ],
  lost: [
    ["noise", 0, 0.7, 0.4, 700, 70],
    ["triangle", 0.1, 0.3, 0.18, 185],
    ["triangle", 0.4, 0.6, 0.18, 131, 98],
  ],
  disc: [
    ["triangle", 0.24, 0.07, 0.3, 640, 380],
    ["triangle", 0.34, 0.05, 0.13, 700, 460],
  ],
  // These start late, to follow the shot that leads to them.
  turn: [["sine", 0.45, 0.4, 0.07, 1175]],
  victory: [
    ...tune("triangle", 0.11, 0.25, 0.16, [523, 659, 784], 0.5),
    ...tune("triangle", 0, 0.7, 0.11, [659, 784, 1047], 0.85),
  ],
  defeat: [
    ...tune("triangle", 0.24, 0.36, 0.16, [392, 349, 311], 0.5),
    ["triangle", 1.22, 0.6, 0.16, 262, 247],
  ],
  draw: tune("triangle", 0.22, 0.4, 0.15, [440, 440], 0.5),
  finish: tune("triangle", 0.1, 0.3, 0.2, [659, 880, 1319]),
  count: [["square", 0, 0.14, 0.07, 587]],
  hurry: tune("square", 0.16, 0.07, 0.04, [880, 880, 880]),
  call: [
    ...tune("triangle", 0.14, 0.22, 0.2, [880, 1175]),
    ...tune("triangle", 0.14, 0.22, 0.2, [880, 1175], 0.5),
  ],
  message: tune("sine", 0.09, 0.16, 0.13, [784, 1047]),
};

/** Milliseconds on and off. */
export const VIBRATIONS = {
  hit: [25],
  lost: [120],
  sunk: [40, 50, 70],
  victory: [30, 60, 30, 60, 90],
  hurry: [20],
};
