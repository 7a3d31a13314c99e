// Picking ships up, turning them and putting them down, by mouse, touch or keyboard.
import {
  Fragment,
  createElement as h,
  useEffect,
  useLayoutEffect,
  useReducer,
  useRef,
  useState,
} from "react";
import {
  berth,
  cellName,
  gripCell,
  isPlaced,
  nearestBerth,
  pickUp,
  sameCell,
  shipAt,
  turned,
  withPlacements,
} from "./berths.js";
import { placeOf } from "./board.js";
import { outbox } from "./outbox.js";
import { store, useStore } from "./store.js";
import { Text } from "./text.js";

const DRAG_PIXELS = 8;

// What the dock shows: the ship in hand, its heading, and the name of the ship that Turn acts on.
const dock = store({ held: -1, heading: 0, toTurn: "" }, { lasting: true });
export const useHeldShip = () => useStore(dock, ({ held }) => held);
export const useHeldHeading = () => useStore(dock, ({ heading }) => heading);
export const useShipToTurn = () => useStore(dock, ({ toTurn }) => toTurn);

/** The state of placing a fleet, and the input events that change it. */
class Placement {
  hand = null; // the ship that the next click puts down
  over = null; // the cell that it is previewed at
  press = null; // a pointer that is down on a ship, and may become a drag
  last = null; // the number of the ship that was put down last
  chosen = false; // whether the player picked the ship in hand, rather than takeNext()

  /** Takes the latest props. When a ship has been placed, picks up the next one. */
  update(fleet) {
    const layout = fleet.ships.map(({ corner, heading }) => `${corner} ${heading}`).join();
    const changed = layout !== this.layout;
    this.layout = layout;
    this.fleet = fleet;
    if (changed && !this.press && (!this.hand || isPlaced(fleet.ships[this.hand.ship])))
      this.takeNext();
  }

  takeNext() {
    const { ships } = this.fleet;
    const next = ships.findIndex((ship, number) => !isPlaced(ship) && number !== this.last);
    this.hand = next < 0 ? null : pickUp(ships, next);
    this.chosen = false;
  }

  take(ship, at) {
    if (at || this.hand?.ship !== ship) this.hand = pickUp(this.fleet.ships, ship, at);
    this.chosen = true;
  }

  /** What a turn acts on: the ship last handled, unless another is previewed under the pointer. */
  toTurn(inPlace) {
    const { ships } = this.fleet;
    const handled = !this.chosen && (inPlace || !this.hand) && ships[this.last];
    return handled && isPlaced(handled) ? pickUp(ships, this.last) : this.hand;
  }

  drop(hand, { corner, clash }) {
    // Sent even on a clash, so that the server explains it.
    this.fleet.onPlace(hand.ship, hand.heading, cellName(corner));
    if (clash) return;
    this.last = hand.ship;
    this.over = null;
    this.takeNext();
  }

  turn(inPlace) {
    const { ships } = this.fleet;
    const hand = this.toTurn(inPlace);
    if (!hand) return;
    const next = turned(ships, hand);
    if (isPlaced(ships[hand.ship]) && (inPlace || !this.hand)) {
      this.drop(next, nearestBerth(this.fleet, next, gripCell(ships, hand)));
    } else {
      this.hand = next;
    }
  }

  /** Returns whether a ship was put down. */
  clickCell(at) {
    const { ships } = this.fleet;
    const clicked = shipAt(ships, at);
    const { hand } = this;
    if (clicked >= 0 && clicked !== hand?.ship) {
      this.take(clicked, at);
      this.over = at;
    } else if (
      clicked >= 0 &&
      hand.heading === ships[clicked].heading &&
      sameCell(at, gripCell(ships, hand))
    ) {
      this.turn(true);
    } else if (hand) {
      this.drop(hand, berth(this.fleet, hand, at));
      return true;
    }
    return false;
  }

  /** Event listeners, by type. */
  listeners(area) {
    const cellOf = (element) =>
      area.contains(element) && element.matches(".cell") ? placeOf(element) : null;
    const under = ({ clientX, clientY }) => cellOf(document.elementFromPoint(clientX, clientY));
    const dockShipOf = ({ target }) => Number(target.closest("[data-ship]")?.dataset.ship ?? -1);
    let dragEnded = false;
    let putDown = false;
    return {
      pointerdown: (event) => {
        dragEnded = false;
        const at = cellOf(event.target);
        const ship = at ? shipAt(this.fleet.ships, at) : dockShipOf(event);
        if (ship >= 0 && event.button === 0)
          this.press = { ship, at, x: event.clientX, y: event.clientY };
      },
      pointermove: (event) => {
        const { press } = this;
        const far =
          press && Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
        if (far && !press.dragging) {
          this.press = { ...press, dragging: true };
          this.take(press.ship, press.at);
        }
        this.over = under(event);
      },
      pointerup: (event) => {
        dragEnded = Boolean(this.press?.dragging);
        this.press = null;
        const at = under(event);
        if (dragEnded && at && this.hand) this.drop(this.hand, berth(this.fleet, this.hand, at));
      },
      pointercancel: () => (this.press = this.over = null),
      click: (event) => {
        if (dragEnded && event.detail > 0) return;
        const at = cellOf(event.target);
        // The second click of a double click that put a ship down must not pick it up again.
        if (at && !(putDown && event.detail > 1)) putDown = this.clickCell(at);
        if (event.target.closest("[data-turns]")) this.turn(true);
        if (dockShipOf(event) < 0) return;
        this.take(dockShipOf(event));
        if (event.detail === 0) area.querySelector('.cell[tabindex="0"]').focus();
      },
      contextmenu: (event) => {
        if (!cellOf(event.target) || event.pointerType === "touch") return;
        event.preventDefault();
        this.turn(false);
      },
      focusin: ({ target }) => (this.over = cellOf(target)),
      keydown: (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog"))
          return;
        // On a keyboard with no Latin letters, it is the key where R would be.
        const isR = /^[a-z]$/i.test(event.key) ? /r/i.test(event.key) : event.code === "KeyR";
        if (isR) this.turn(!this.over);
        if (event.key === "Escape") this.takeNext();
      },
    };
  }
}

export function Placer(confirmed) {
  const placements = useStore(outbox)
    .map(({ fields }) => fields.event.payload)
    .filter((payload) => payload && "heading" in payload);
  const fleet = { ...confirmed, ships: withPlacements(confirmed, placements) };
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [placement] = useState(() => new Placement());
  const overlay = useRef();
  placement.update(fleet);
  const { hand, over } = placement;

  useEffect(() => {
    const stop = new AbortController();
    for (const [type, listener] of Object.entries(
      placement.listeners(overlay.current.closest(".placing")),
    )) {
      const listenAndRedraw = (event) => {
        listener(event);
        redraw();
      };
      addEventListener(type, listenAndRedraw, { signal: stop.signal });
    }
    return () => stop.abort();
  }, [placement]);

  useLayoutEffect(() => {
    const toTurn = fleet.ships[placement.toTurn(true)?.ship]?.shape.name ?? "";
    dock.set({ held: hand?.ship ?? -1, heading: hand?.heading ?? 0, toTurn });
  });

  const ship = fleet.ships[hand?.ship];
  const at = ship && (over ?? (isPlaced(ship) ? gripCell(fleet.ships, hand) : null));
  const spot = at && berth(fleet, hand, at);
  const keel = ship?.headings[hand.heading].keel;
  const verdict = spot?.clash ? `blocked by the ${spot.clash.shape.name}` : "fits";
  return h(
    Fragment,
    null,
    h(
      "svg",
      {
        ref: overlay,
        className: "preview",
        viewBox: `0 0 ${fleet.size} ${fleet.size}`,
        "aria-hidden": true,
      },
      fleet.ships.map(
        ({ pending, corner, heading, headings }, number) =>
          pending &&
          h("path", {
            key: number,
            d: headings[heading].keel,
            transform: `translate(${corner[1]} ${corner[0]})`,
            "data-pending": "",
          }),
      ),
      spot &&
        h(
          "g",
          {
            transform: `translate(${spot.corner[1]} ${spot.corner[0]})`,
            "data-preview": spot.clash ? "bad" : "good",
          },
          h("path", { d: keel }),
          spot.clash && h("path", { d: keel, className: "stripes" }),
        ),
    ),
    h(
      "span",
      { className: "visually-hidden", "aria-live": "polite" },
      spot &&
        h(Text, {
          value: `${ship.shape.name}, turned ${hand.heading * 90}°, at ${cellName(spot.corner)}: ${verdict}`,
        }),
    ),
  );
}
