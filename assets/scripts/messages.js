// Messages that the server does not have yet: drafts, those on their way, and those it refused.
import { createElement, useLayoutEffect, useRef } from "react";
import { answerListeners, outbox } from "./outbox.js";
import { store, useStore } from "./store.js";
import { Text } from "./text.js";

const drafts = new Map(); // by recipient, so that one survives a rematch or a closed panel
const fields = new Map(); // the inputs on the page, by recipient
const refused = store([], { lasting: true }); // the actions whose text found its field in use

export function keepRefusedMessages() {
  answerListeners.add((action, refusal) => {
    if (!action.fields.message) return;
    const { recipient, text } = action.fields.message;
    refused.set(refused.get().filter(({ fields }) => fields.message.text !== text));
    if (!refusal) return;
    if (drafts.get(recipient)) return refused.set([...refused.get(), action]);
    drafts.set(recipient, text);
    const input = fields.get(recipient);
    if (input) input.value = text;
  });
}

/** An uncontrolled input. */
export function DraftInput({ recipient, ...props }) {
  const ref = useRef();

  useLayoutEffect(() => {
    const input = ref.current;
    const { form } = input;
    const forget = () => drafts.delete(recipient);
    input.value ||= drafts.get(recipient) ?? "";
    fields.set(recipient, input);
    form.addEventListener("submit", forget);
    return () => {
      fields.delete(recipient);
      form.removeEventListener("submit", forget);
    };
  }, [recipient]);

  const onInput = ({ target }) => drafts.set(recipient, target.value);
  return createElement("input", { ...props, ref, onInput, "data-recipient": recipient });
}

/** The last lines of a chat's log. */
export function UnsentMessages({ recipient, author }) {
  const lines = (actions, note, mark) =>
    actions
      .filter(({ fields }) => fields.message?.recipient === recipient)
      .map(({ id, fields }) =>
        createElement(
          "p",
          { key: id, "data-own": true, [mark]: "" },
          createElement("bdi", { translate: "no" }, author),
          " ",
          createElement("bdi", null, createElement(Text, { value: fields.message.text })),
          " ",
          createElement("small", null, note),
        ),
      );
  return [
    ...lines(useStore(refused), "Not sent", "data-refused"),
    ...lines(useStore(outbox), "Sending…", "data-pending"),
  ];
}
