"""A stand-in for the browser's page translation. It puts each text between ⟦ and ⟧."""

from playwright.sync_api import Page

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


def translate(page: Page) -> None:
    page.evaluate(_TRANSLATE)


def always_translate(visitor: Visitor) -> Visitor:
    """Each of this browser's pages, from when it first shows a screen."""
    visitor.context.add_init_script(f"({_TRANSLATE})()")
    return visitor


def translated_texts(page: Page) -> list[str]:
    return page.locator("font > font").all_text_contents()
