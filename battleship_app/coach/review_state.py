"""A finished game's review. All its moves are sent at once, and the browser steps through them."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.accounts.reports.report_state import ReportState
from battleship_app.coach import review_text
from battleship_app.coach.protocol import MoveLine
from battleship_app.coach.reviews import Review, Reviews
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.match.matches import Stale
from battleship_app.play.wording import game_text
from battleship_app.play.wording.protocol import Stat
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.rich_text import Phrase


class ReviewState(PageState):
    reviewed: rx.Field[str] = rx.field("")
    """The kind of game."""
    about: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    names: rx.Field[list[str]] = rx.field(default_factory=list)
    """Of the players and of the game."""
    outcome: rx.Field[list[Phrase]] = rx.field(default_factory=list)
    sharing: rx.Field[str] = rx.field("")
    move_lines: rx.Field[list[MoveLine]] = rx.field(default_factory=list)
    frames: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    analysis: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    progress: rx.Field[dict[str, int]] = rx.field(default_factory=dict)
    is_graded: rx.Field[bool] = rx.field(False)
    no_review: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    grades: rx.Field[list[Stat]] = rx.field(default_factory=list)
    """Skill and luck, for the scorecard on the game's end screen."""

    _stages_shown: int = -1

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        return [ReportState.load_players(self._match_id()), ReviewState.watch]

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        reviews = partial(service(Reviews).watch, self._tab(), self._match_id())
        await self._watch(reviews, self._show, self._show_trouble)

    @rx.event(background=True)
    @server_only
    async def watch_grades(self, match_id: str) -> None:
        """Nobody asked for the grades, so a refusal only hides them. The review says why."""
        await self._watch(
            partial(_until_graded, self._tab(), match_id),
            lambda review: self._update(grades=review_text.grades(review)),
            lambda _: self._update(grades=[]),
        )

    @rx.event
    async def share_review(self, shared: bool) -> None:
        with self._refusing():
            if not self.reviewed:
                raise Stale
            await service(Reviews).share(self._tab(), self._match_id(), shared)

    def _match_id(self) -> str:
        return self._address().subject

    def _show(self, review: Review) -> None:
        view = review.view
        presenter = review_text.COACH_PRESENTERS[view.kind]
        if self._stages_shown < 0:
            self._update(
                reviewed=view.kind,
                about=review_text.about(review, self._site()),
                names=review_text.names(review),
                outcome=game_text.headline(view),
                frames=presenter.frames(view),
                no_review={},
            )
        if self._stages_shown != len(review.results):
            self._stages_shown = len(review.results)
            moves, analysis = presenter.commentary(view, review.results)
            self._update(move_lines=moves, analysis=analysis)
        self._update(sharing=review_text.sharing(review), progress=review_text.progress(review))
        self._update(is_graded=not (review.progress or review.failed))
        if any(review.progress.values()):  # it is under way, so an earlier refusal is over
            self._accept()

    def _show_trouble(self, refusal: Refusal) -> None:
        if self.reviewed and not isinstance(refusal, NoSuchGame):
            self._refuse(refusal)  # the replay stays up
            return
        self.reset()
        self.no_review = review_text.no_review(refusal, self._match_id())


async def _until_graded(tab: Caller, match_id: str) -> AsyncGenerator[Review, None]:
    async with aclosing(service(Reviews).watch(tab, match_id, most_stages=1)) as reviews:
        async for review in reviews:
            yield review
            if not review.progress:
                return
