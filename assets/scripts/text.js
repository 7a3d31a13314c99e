// A page translator replaces text nodes, so React can neither update nor remove them. Changing text
// therefore has an element of its own, which is replaced whole.
import { createContext, createElement, useContext, useMemo } from "react";

const CELL_NAME = "[A-L](?:1[0-2]|[1-9])";

const literal = (text) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
const wordsPattern = (words) =>
  new RegExp(`(^|[^\\p{L}\\p{N}])(${[...words, CELL_NAME].join("|")})(?![\\p{L}\\p{N}])`, "u");

const Untranslated = createContext(wordsPattern([]));

/** In any Text below it, these names are left untranslated, as the names of cells always are. */
export function Names({ names, children }) {
  const longestFirst = names
    .filter(Boolean)
    .sort((a, b) => b.length - a.length || (a < b ? -1 : 1));
  const listed = JSON.stringify(longestFirst);
  const value = useMemo(() => wordsPattern(JSON.parse(listed).map(literal)), [listed]);
  return createElement(Untranslated, { value }, children);
}

// split() gives triples: the text before a name, the character before it, and the name.
const marked = (text, pattern) =>
  String(text ?? "")
    .split(pattern)
    .map((part, key) =>
      key % 3 === 2 ? createElement("bdi", { key, translate: "no" }, part) : part,
    );

/** `value` is a text, a number, or a list of phrases that each have a text and a tone. */
export function Text({ value, ...props }) {
  const pattern = useContext(Untranslated);
  const content = Array.isArray(value)
    ? value.map(({ text, tone }, key) =>
        createElement("span", { key, "data-tone": tone }, marked(text, pattern)),
      )
    : marked(value, pattern);
  return createElement("span", { ...props, key: `${JSON.stringify(value)} ${pattern}` }, content);
}
