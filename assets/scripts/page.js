// What the browser does by itself. Only results go to the server.
import { watchBoards } from "./board.js";
import { followChoices } from "./choices.js";
import { watchConnection } from "./connection.js";
import { runDialogs } from "./dialogs.js";
import { followScreens } from "./focus.js";
import { reloadOnAccountChange } from "./forms.js";
import { followPanels } from "./panels.js";
import { dropRepeats } from "./repeats.js";

export { useConnectionLost, usePageHidden } from "./connection.js";

// Pages are also rendered at build time, where there is no document.
if (typeof document !== "undefined") {
  dropRepeats();
  watchConnection();
  followScreens();
  followPanels();
  watchBoards();
  runDialogs();
  followChoices();
  reloadOnAccountChange();
}
