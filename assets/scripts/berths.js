// Where a ship in hand would lie, for the preview. The server validates every placement.
// `hand` is the ship in hand: { ship, heading, grip }, where `grip` is the cell that it is held by.
// A berth is a position for a ship on the grid. Cells are [row, column].

const plus = ([a, b], [c, d]) => [a + c, b + d];
const minus = ([a, b], [c, d]) => [a - c, b - d];
const extent = (cells, axis) => Math.max(...cells.map((cell) => cell[axis]));

export const cellName = ([row, column]) => `${String.fromCharCode(65 + column)}${row + 1}`;
export const sameCell = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];
export const isPlaced = (ship) => ship.corner.length > 0;

const cellsOf = (ship, heading = ship.heading, corner = ship.corner) =>
  corner.length ? ship.headings[heading].cells.map((cell) => plus(cell, corner)) : [];

export const shipAt = (ships, at) =>
  ships.findIndex((ship) => cellsOf(ship).some((cell) => sameCell(cell, at)));

export function pickUp(ships, ship, at) {
  const { heading, headings, corner } = ships[ship];
  return { ship, heading, grip: at ? minus(at, corner) : headings[heading].cells[0] };
}

/** A quarter turn clockwise about the grip. */
export function turned(ships, { ship, heading, grip: [row, column] }) {
  const { headings } = ships[ship];
  const grip = [column, extent(headings[heading].cells, 0) - row];
  return { ship, heading: (heading + 1) % headings.length, grip };
}

/** The berth with the grip on `at`, moved inside the grid, and any ship that it clashes with. */
export function berth({ ships, size, touching }, hand, at) {
  const shape = ships[hand.ship].headings[hand.heading].cells;
  const corner = minus(at, hand.grip).map((place, axis) =>
    Math.max(0, Math.min(place, size - 1 - extent(shape, axis))),
  );
  const cells = cellsOf(ships[hand.ship], hand.heading, corner);
  const near = (one, other) =>
    minus(one, other).every((gap) => Math.abs(gap) <= (touching ? 0 : 1));
  const clash = ships.find(
    (ship, number) =>
      number !== hand.ship && cellsOf(ship).some((one) => cells.some((other) => near(one, other))),
  );
  return { corner, clash };
}

/** The ships as they will lie once the server has these placements, or has refused them. */
export function withPlacements(fleet, placements) {
  return placements.reduce((ships, { ship, heading, cell }) => {
    const at = [Number(cell.slice(1)) - 1, cell.charCodeAt(0) - 65];
    const { corner, clash } = berth({ ...fleet, ships }, { ship, heading, grip: [0, 0] }, at);
    return clash ? ships : ships.with(ship, { ...ships[ship], heading, corner, pending: true });
  }, fleet.ships);
}

/** The free berth that is closest to `at`, or the one at `at` if none is free. */
export function nearestBerth(fleet, hand, at) {
  const { size } = fleet;
  const distance = (cell) => Math.hypot(...minus(cell, at));
  const berths = Array.from({ length: size * size }, (_, n) => [Math.floor(n / size), n % size])
    .sort((one, other) => distance(one) - distance(other))
    .map((cell) => berth(fleet, hand, cell));
  return berths.find(({ clash }) => !clash) ?? berths[0];
}

/** The cell of the grid under the grip of a ship that is placed. */
export const gripCell = (ships, hand) => plus(ships[hand.ship].corner, hand.grip);
