// Entry point: adds the listeners that every page needs.
import { watchBoards } from "./board.js";
import { watchChoices } from "./choices.js";
import { watchConnection } from "./connection.js";
import { watchDialogButtons } from "./dialogs.js";
import { focusNewScreens } from "./focus.js";
import { reloadOnAccountChange } from "./forms.js";
import { watchPanels } from "./panels.js";
import { dropRepeats } from "./repeats.js";

export { useConnectionLost, usePageHidden } from "./connection.js";

// Pages are also rendered at build time, where there is no document.
if (typeof document !== "undefined") {
  dropRepeats();
  watchConnection();
  focusNewScreens();
  watchPanels();
  watchBoards();
  watchDialogButtons();
  watchChoices();
  reloadOnAccountChange();
}
