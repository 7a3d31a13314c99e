// Which player a question is about, so that a list of any length needs only one dialog.
import { store, useStore } from "./store.js";

const asked = store({ id: "", name: "", place: "", message: "" }, { lasting: true });
export const useAskedPlayer = () => useStore(asked);

export function watchAskedPlayer() {
  addEventListener("click", ({ target }) => {
    const about = target.closest("[data-asks-id]")?.dataset;
    if (!about) return;
    const { asksId: id, asksName: name, asksPlace: place = "", asksMessage: message = "" } = about;
    asked.set({ id, name, place, message });
  });
}
