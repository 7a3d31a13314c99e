// A page translator replaces text nodes, so React can neither update nor remove them. Changing text
// therefore has an element of its own, which is replaced whole.
import { createContext, createElement, useContext, useMemo } from "react";

const CELL_NAME = "[A-L](?:1[0-2]|[1-9])";

const literal = (text) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");

function untranslated(names) {
  const words = [...names].sort((a, b) => b.length - a.length).map(literal);
  const either = [...words, CELL_NAME].join("|");
  return { names, pattern: new RegExp(`(^|[^\\p{L}\\p{N}])(${either})(?![\\p{L}\\p{N}])`, "u") };
}

const Untranslated = createContext(untranslated([]));

/** In any Text below it, these names are left untranslated, as the names of cells always are. */
export function Names({ names, children }) {
  const outer = useContext(Untranslated).names;
  const listed = JSON.stringify([...outer, ...names].filter(Boolean).sort());
  const value = useMemo(() => untranslated(JSON.parse(listed)), [listed]);
  return createElement(Untranslated, { value }, children);
}

// split() gives triples: the text before a name, the character before it, and the name.
const marked = (parts) =>
  parts.map((part, key) =>
    key % 3 === 2 ? createElement("bdi", { key, translate: "no" }, part) : part,
  );

/** `value` is a text, a number, or a list of phrases that each have a text and a tone. */
export function Text({ value, ...props }) {
  const { pattern } = useContext(Untranslated);
  const split = (text) => String(text ?? "").split(pattern);
  const isLine = Array.isArray(value);
  const parts = isLine ? value.map(({ text, tone }) => [tone, split(text)]) : split(value);
  const content = isLine
    ? parts.map(([tone, words], key) =>
        createElement("span", { key, "data-tone": tone }, marked(words)),
      )
    : marked(parts);
  return createElement("span", { ...props, key: JSON.stringify(parts) }, content);
}
