// What the browser does by itself. Only results go to the server.
import { steerBoards } from "./board.js";
import { followChoices } from "./choices.js";
import { watchConnection } from "./connection.js";
import { runDialogs } from "./dialogs.js";
import { keepDrafts } from "./drafts.js";
import { followScreens } from "./focus.js";
import { postForms } from "./forms.js";
import { followPanels } from "./panels.js";
import { dropRepeats } from "./repeats.js";
import { helpSharing } from "./sharing.js";

export { useConnectionLost } from "./connection.js";

// Pages are also rendered at build time, where there is no document.
if (typeof document !== "undefined") {
  dropRepeats();
  watchConnection();
  followScreens();
  followPanels();
  steerBoards();
  runDialogs();
  followChoices();
  postForms();
  helpSharing();
  keepDrafts();
}
