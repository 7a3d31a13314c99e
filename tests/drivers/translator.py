"""A stand-in for the browser's page translation. It puts each text between ⟦ and ⟧."""

import re

from playwright.sync_api import Page

from tests.drivers.screens import LONG_NAMES, NAMES
from tests.drivers.visitor import Visitor

# As Chrome does, it replaces a text node with two <font> elements, and goes on with new nodes.
_TRANSLATE = """() => {
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
      const parent = node.parentElement;
      if (!node.data || !parent.translate || parent.closest("font, script, style")) continue;
      const [outer, inner] = [0, 1].map(() => document.createElement("font"));
      inner.textContent = node.data.replace(/\\S(.*\\S)?/s, "⟦$&⟧");
      outer.append(inner);
      node.replaceWith(outer);
    }
  }
  const start = () => {
    if (!document.querySelector("[data-screen]")) return;
    waiting.disconnect();
    new MutationObserver(translate).observe(document.body, everything);
    translate();
  };
  const everything = { subtree: true, childList: true, characterData: true };
  const waiting = new MutationObserver(start);
  waiting.observe(document, everything);
  start();
}"""


CELL_OR_NAME = re.compile(
    "|".join(
        [
            r"\b[A-J](10|[1-9])\b",
            r"\b(Ann|Bo|Cy)[0-9a-f]{6}",
            "http",
            *(rf"{name}\b" for name in (*NAMES, *LONG_NAMES)),
        ]
    )
)


def translate(page: Page) -> None:
    page.evaluate(_TRANSLATE)


def always_translate(visitor: Visitor) -> Visitor:
    """Each of this browser's pages, from when it first shows a screen."""
    visitor.context.add_init_script(f"({_TRANSLATE})()")
    return visitor


def translated_texts(page: Page) -> list[str]:
    return page.locator("font > font").all_text_contents()


def check_names(tab):
    texts = translated_texts(tab.page)
    assert texts
    translated_names = list(filter(CELL_OR_NAME.search, texts))
    assert not translated_names, translated_names
    filled = "all => all.filter(each => each.defaultValue && each.translate).map(each => each.name)"
    assert tab.page.locator(".field input").evaluate_all(filled) == []
