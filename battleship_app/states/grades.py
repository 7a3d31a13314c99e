"""The end screen's skill and luck, which arrive once the game has been graded."""

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters import end_screen
from battleship_app.presenters.protocol import Stat
from battleship_app.services.review.reviews import Reviews
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching


class GradesState(PageState):
    grades: rx.Field[list[Stat]] = rx.field(default_factory=list)

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> None:
        watcher = service(Reviews).watch
        async with watching(watcher, self._tab(), match_id, most_stages=1) as reviews:
            async for review in reviews:
                # Nobody asked for these, so a refusal is not shown. The review would say why.
                grades = [] if isinstance(review, Refusal) else end_screen.grades(review)
                async with self:
                    self._update(grades=grades)
                if not (isinstance(review, Refusal) or review.progress):
                    return
