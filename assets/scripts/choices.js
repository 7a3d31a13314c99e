// The address follows the lobby's choices, so a refresh keeps them and they can be bookmarked.

export function bookmarkChoices() {
  addEventListener("change", ({ target }) => {
    if (!target.matches(".choice input")) return;
    const address = new URL(location);
    if (target.dataset.default === "true") address.searchParams.delete(target.name);
    else address.searchParams.set(target.name, target.value);
    history.replaceState(history.state, "", address);
  });
}
