// Entry point: adds the listeners that every page needs.
import { watchAskedPlayer } from "./asked_player.js";
import { watchAttendance } from "./attendance.js";
import { watchBoards } from "./board.js";
import { watchChoices } from "./choices.js";
import { ignoreComposingKeys } from "./composition.js";
import { watchDialogs } from "./dialogs.js";
import { focusNewScreens } from "./focus.js";
import { reloadOnAccountChange } from "./forms.js";
import { watchHistory } from "./history.js";
import { keepRefusedMessages } from "./messages.js";
import { startOutbox } from "./outbox.js";
import { watchPanels } from "./panels.js";
import { reportLateRefusals } from "./pending.js";
import { dropRepeats } from "./repeats.js";
import { watchSoundSetting } from "./sound.js";
import { storeTimeZone } from "./time_zone.js";

export { useConnectionLost } from "./connection.js";
export { usePageHidden } from "./history.js";
export { usePageOverdue } from "./navigation.js";
export { useCellPending, useLateRefusals, useOverdue, usePageBusy } from "./pending.js";

// Pages are also rendered at build time, where there is no document.
if (typeof document !== "undefined") {
  ignoreComposingKeys();
  dropRepeats();
  watchHistory();
  startOutbox();
  reportLateRefusals();
  keepRefusedMessages();
  watchPanels(); // first, since it knows better where the focus goes when a panel closes
  focusNewScreens();
  watchBoards();
  watchAttendance();
  watchAskedPlayer();
  watchDialogs();
  watchChoices();
  watchSoundSetting();
  storeTimeZone();
  reloadOnAccountChange();
}
