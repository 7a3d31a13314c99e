// The fleet that is being drawn. Its text is one of the form's choices, which the server checks.
// A ship is a list of the numbers of its cells on the pad.

import { createElement, useEffect, useLayoutEffect, useRef } from "react";
import { placeOf } from "./board.js";
import { choose, pick } from "./choices.js";
import { store, useStore } from "./store.js";

const PAD = 6;
const CHECK_DELAY_MS = 200;

const draft = store({ ships: [], current: 0 });

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);
const [rowOf, columnOf] = [(cell) => Math.floor(cell / PAD), (cell) => cell % PAD];
const span = (ship, axis) => range(Math.min(...ship.map(axis)), Math.max(...ship.map(axis)));
const rowsOf = (ship, rows, columns) =>
  rows.map((row) =>
    columns.map((column) => (ship.includes(row * PAD + column) ? "x" : "o")).join(""),
  );

const asText = (ship) =>
  ship.length ? rowsOf(ship, span(ship, rowOf), span(ship, columnOf)).join(".") : "o";

/** In the middle of the pad. What does not fit there is left out. */
function fromText(text) {
  const rows = text
    .toLowerCase()
    .replace(/\s/g, "")
    .split(".", PAD)
    .map((row) => [...row].slice(0, PAD));
  const margin = (length) => Math.floor((PAD - length) / 2);
  const corner = margin(rows.length) * PAD + margin(Math.max(...rows.map((row) => row.length)));
  return rows.flatMap((marks, row) =>
    marks.flatMap((mark, column) => (mark === "x" ? [corner + row * PAD + column] : [])),
  );
}

const draftOf = (fleet, most) => ({ ships: fleet.split(",", most).map(fromText), current: 0 });

/** For the Python components: the pad's rows, and each ship as a picture. */
export function useFleetDraft() {
  const { ships, current } = useStore(draft);
  const whole = range(0, PAD - 1);
  return {
    current,
    pad: rowsOf(ships[current] ?? [], whole, whole),
    ships: ships.map((ship) => {
      const centred = fromText(asText(ship));
      return centred.map((cell) => `M${columnOf(cell)}.1 ${rowOf(cell)}.1h.8v.8h-.8z`).join("");
    }),
  };
}

/** The draft after a click on a cell, or on a button with `data-edit`. */
function edited({ ships, current }, control, most) {
  const { edit, number, ships: preset } = control.dataset;
  if (edit === "choose") return { ships, current: Number(number) };
  if (edit === "start") return draftOf(preset, most);
  if (edit === "add") return { ships: [...ships, []], current: ships.length };
  if (edit === "copy") return { ships: [...ships, ships[current]], current: ships.length };
  if (edit === "remove") {
    const left = ships.length > 1 ? ships.toSpliced(current, 1) : [[]];
    return { ships: left, current: Math.min(current, left.length - 1) };
  }
  const [row, column] = placeOf(control);
  const [cell, cells] = [row * PAD + column, ships[current]];
  const toggled = cells.includes(cell) ? cells.filter((each) => each !== cell) : [...cells, cell];
  return { ships: ships.with(current, toggled), current };
}

export function FleetEditor({ size, fleet, names, touching, most, onCheck, children, ...props }) {
  const latest = useRef();
  latest.current = { fleet, onCheck };
  useLayoutEffect(() => draft.set(draftOf(latest.current.fleet, most)), [most]);
  useEffect(() => {
    const timer = setTimeout(
      () => latest.current.onCheck(size, fleet, names, touching),
      CHECK_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [size, fleet, names, touching]);

  function onClick({ target }) {
    const control = target.closest(".cell, [data-edit]");
    if (!control) return;
    const next = edited(draft.get(), control, most);
    if (next.ships.length > most) return;
    draft.set(next);
    const { form, dataset } = control;
    const drawn = next.ships.map(asText).join(",");
    choose(form, { size: dataset.size ?? size, names: dataset.names ?? names, fleet: drawn });
    if (dataset.touching) pick(form, "touching", dataset.touching);
  }

  const onChange = ({ target }) => choose(target.form, { size: target.value });
  return createElement("div", { ...props, role: "group", onClick, onChange }, children);
}
