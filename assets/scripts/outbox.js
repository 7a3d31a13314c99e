// Every `.temporal` event is an action, which stays here until the server has answered it.
// They are numbered and sent one at a time, and again after a reconnect; the server applies each once.
import {
  checkConnection,
  isConnectionLost,
  isReady,
  OVERDUE_MS,
  watchConnection,
} from "./connection.js";
import { divertTemporalEvents, isRedirect, redirectEvent, sendEvent } from "./reflex.js";
import { store } from "./store.js";

const RETRY_MS = 2000;
const MOST_QUEUED = 50;

const random = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

/** The actions that wait, the oldest first. */
export const outbox = store([], { lasting: true });
export const overdue = store(false, { lasting: true });

/** Each is called with an action and the reason for its refusal, if any, once it is answered. */
export const answerListeners = new Set();

let sender, inFlight, overdueTimer;
let count = 0;

class Action {
  /** `control` is the button or cell that was pressed. The page's own events have none. */
  constructor(fields) {
    this.fields = { sender, path: location.pathname, ...fields };
    this.control = fields.control;
    this.id = `${this.fields.sender} ${this.fields.number}`;
  }

  /** A control with data-resend="never" or "anywhere" overrides the rule: on its own page only. */
  get mode() {
    const { resend, path } = this.fields;
    const elsewhere = path !== location.pathname && resend !== "anywhere";
    if (this.withdrawn || elsewhere || (this.interrupted && resend === "never")) return "ask";
    return this.interrupted ? "again" : "first";
  }

  send() {
    const { sender, number, event } = this.fields;
    this.wasSent = true;
    this.isLate ||= this.mode !== "first";
    sendEvent(event, { action: { sender, number, mode: this.mode } });
  }

  interrupt() {
    this.interrupted = true;
    return this;
  }

  /** It is not run from now on, but the server is still asked whether it was. */
  withdraw() {
    this.withdrawn = true;
    return this;
  }

  markLate() {
    this.isLate = true;
  }

  toJSON() {
    return { ...this.fields, control: undefined };
  }
}

function setActions(actions) {
  const isNewFirst = actions[0] !== outbox.get()[0];
  outbox.set(actions);
  if (actions.length) sessionStorage.setItem("outbox", JSON.stringify(actions));
  else sessionStorage.removeItem("outbox");
  if (!isNewFirst) return;
  clearInterval(overdueTimer);
  overdue.set(false);
  if (actions.length) overdueTimer = setInterval(becomeOverdue, OVERDUE_MS);
  sendFirst();
}

function becomeOverdue() {
  outbox.get()[0].markLate();
  overdue.set(true);
  checkConnection();
}

function sendFirst() {
  const [first] = outbox.get();
  if (!first || first === inFlight || !isReady()) return;
  if (isRedirect(first.fields.event)) {
    if (first.mode !== "ask") sendEvent(first.fields.event);
    return finish(first);
  }
  inFlight = first;
  first.send();
}

function finish(action, refusal) {
  const rest = outbox.get().filter((each) => each !== action);
  if (rest.length) action.markLate(); // the next one may replace its alert at once
  setActions(rest);
  for (const listener of answerListeners) listener(action, refusal);
}

function onAnswer({ number, refusal, leads_to: address, unknown }) {
  const action = inFlight;
  if (!action || action.fields.number !== number) return;
  inFlight = undefined;
  if (unknown) {
    action.interrupt();
    return setTimeout(sendFirst, RETRY_MS);
  }
  const { path } = action.fields;
  if (address && path === location.pathname) {
    sendEvent(redirectEvent(address, path !== "/"));
    if (action.control) withdrawActionsIn(action.control.form ?? action.control, action);
  }
  finish(action, refusal);
}

/** The control, a name for it, and if it sends a message, the text. */
function sourceOf(input) {
  const { submitter, target } = input ?? {};
  const control = submitter ?? target?.closest?.("a, button, summary, select");
  if (!control) return input instanceof UIEvent ? { control: target, name: "Your move" } : {};
  const { cell, resend } = control.dataset;
  const field = submitter?.form.elements.message;
  const message = field && { recipient: field.dataset.recipient, text: field.value };
  const name = cell ?? `“${message?.text ?? control.ariaLabel ?? control.textContent}”`;
  return { control, resend, message, name };
}

function take(event) {
  const source = sourceOf(window.event);
  const actions = outbox.get();
  const last = actions.at(-1);
  const isRepeat = last && !last.withdrawn && isSame(last.fields.event, event);
  if (isRepeat && !source.message) return;
  const action = new Action({ number: ++count, event, ...source });
  if (!isReady()) action.interrupt();
  if (actions.length < MOST_QUEUED) setActions([...actions, action]);
  else finish(action, `${MOST_QUEUED} others were waiting for the server.`);
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Offline, the link's page may not load at all. So it waits its turn, like any action. */
function holdLink(event) {
  const link = event.target.closest('a[href^="/"]');
  if (!link || !isConnectionLost() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  take(redirectEvent(link.getAttribute("href"), false));
}

/** What was never sent is simply forgotten. */
export function withdrawActionsIn(element, except) {
  const within = (action) => action !== except && element.contains(action.control ?? null);
  for (const action of outbox.get().filter(within)) action.withdraw();
  setActions(outbox.get().filter((action) => action.wasSent || !within(action)));
}

export function startOutbox() {
  sender = random().padStart(16, "0");
  divertTemporalEvents(take);
  watchConnection({
    onReady: sendFirst,
    onAnswer,
    onDown() {
      inFlight = undefined;
      for (const action of outbox.get()) action.interrupt();
    },
    queued: outbox.get,
  });
  addEventListener("click", holdLink, true);
  // After a refresh another person, or another account, may be here. So these are only asked about.
  const earlier = JSON.parse(sessionStorage.getItem("outbox")) ?? [];
  setActions(earlier.map((fields) => new Action(fields).withdraw()));
}
