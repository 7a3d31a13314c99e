// data-opens="name" opens the dialog of that name; data-closes closes the one it is in.

export function watchDialogButtons() {
  addEventListener("click", ({ target }) => {
    const name = target.closest("[data-opens]")?.dataset.opens;
    if (name) document.querySelector(`[data-dialog="${name}"]`).showModal();
    target.closest("[data-closes]")?.closest("dialog").close();
  });
}
