// The button that copies the link in the field beside it.
import { createElement, useState } from "react";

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
