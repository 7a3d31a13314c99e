// The buttons that copy a link, and that share a text.
import { createElement, useRef, useState } from "react";
import { flushSync } from "react-dom";

const LABEL = "Copy link";
const RESULT_MS = 2000;

async function copy(field) {
  field.select();
  // The clipboard API is missing on plain http, as on a home network.
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  return copied || document.execCommand("copy");
}

/** False where there is none. Dismissing it counts as done. */
const openShareSheet = (text) =>
  navigator.share?.({ text }).then(
    () => true,
    ({ name }) => name === "AbortError",
  );

export function CopyButton(props) {
  const [label, setLabel] = useState(LABEL);

  async function onClick({ currentTarget }) {
    const copied = await copy(currentTarget.parentNode.querySelector("input"));
    setLabel(copied ? "Copied" : "Press Ctrl-C");
    setTimeout(setLabel, RESULT_MS, LABEL);
  }

  return createElement(
    "button",
    { ...props, type: "button", "aria-live": "polite", onClick },
    label,
  );
}

/** Where there is no share sheet, it does what its *Copy* button does. */
export function ShareButton({ text, label, withCopy = true, children, ...props }) {
  const field = useRef();
  const [said, setSaid] = useState("");

  async function showAndCopy() {
    flushSync(() => setSaid("Copying…"));
    setSaid(
      (await copy(field.current)) ? "Copied. Paste it anywhere." : "Press Ctrl-C to copy it.",
    );
  }

  async function share() {
    if (!(await openShareSheet(text))) await showAndCopy();
  }

  const shown = {
    ref: field,
    value: text,
    readOnly: true,
    translate: "no",
    rows: 3,
    hidden: !said,
  };
  return createElement(
    "div",
    { className: "share" },
    createElement("button", { ...props, type: "button", onClick: share }, children),
    withCopy &&
      createElement(
        "button",
        { type: "button", className: "button", onClick: showAndCopy },
        "Copy",
      ),
    createElement("textarea", { ...shown, "aria-label": label }),
    createElement("small", { "aria-live": "polite" }, createElement("span", { key: said }, said)),
  );
}

/** A ShareButton for a screen with no room to show the text. */
export function SendButton({ text, children, ...props }) {
  const field = useRef();
  const [said, setSaid] = useState("");
  async function onClick({ currentTarget }) {
    if (await openShareSheet(text)) return;
    const copied = await copy(field.current);
    if (copied) currentTarget.focus();
    setSaid(copied ? "Copied. Paste it" : "Press Ctrl-C");
    setTimeout(setSaid, RESULT_MS, "");
  }
  const hidden = {
    className: "visually-hidden",
    tabIndex: -1,
    translate: "no",
    "aria-label": "Your move as text",
  };
  return [
    createElement(
      "button",
      { ...props, key: "button", type: "button", "aria-live": "polite", onClick },
      said ? createElement("span", { key: said }, said) : children,
    ),
    createElement("textarea", { ...hidden, key: "text", ref: field, value: text, readOnly: true }),
  ];
}
