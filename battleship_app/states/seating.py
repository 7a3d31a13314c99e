"""An online game that waits for both its players to be there."""

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.attendance import attendance_note
from battleship_app.services.online.seating import Seating
from battleship_app.services.play.matches import Stale
from battleship_app.services.runtime.runtime import service
from battleship_app.services.tokens import new_id
from battleship_app.states.page import PageState, server_only, watching


class SeatingState(PageState):
    attendance: rx.Field[str] = rx.field("")
    attendance_key: rx.Field[str] = rx.field("")
    """New for each watcher, so that the page says again whether it is in view."""
    lapses_in: rx.Field[int] = rx.field(0)
    is_called: rx.Field[bool] = rx.field(False)

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str, opponent: str) -> None:
        key = new_id()
        async with watching(service(Seating).watch, self._tab(), match_id) as changes:
            async for change in changes:
                if isinstance(change, Refusal):  # GameState.watch shows the cause
                    key = new_id()
                    continue
                async with self:
                    self._update(
                        attendance=attendance_note(change, opponent),
                        attendance_key=key,
                        lapses_in=round(change.seconds_left),
                        is_called=change.is_called,
                    )

    @rx.event
    def set_there(self, match_id: str, there: bool) -> None:
        if self.attendance_key and match_id == self._last_path_part():
            service(Seating).set_there(self._tab(), match_id, there)
        else:
            self._refuse(Stale())
