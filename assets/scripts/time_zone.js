// Reflex sends this with each page load, so that the server can tell the player's own date.
export function storeTimeZone() {
  const save = () => localStorage.setItem("utc_offset", -new Date().getTimezoneOffset());
  save();
  addEventListener("focus", save); // the clocks may have changed, or the player travelled
}
