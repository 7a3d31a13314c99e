// The copy button.

const COPIED_MS = 2000;

async function copy(button) {
  const field = button.parentNode.querySelector("input");
  field.select();
  // The clipboard API is missing on plain http, as on a home network.
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  setTimeout(() => (button.textContent = "Copy link"), COPIED_MS);
}

export function helpSharing() {
  addEventListener("click", ({ target }) => target.matches("[data-copies]") && copy(target));
}
