"""A finished game's review. All its moves are sent at once, and the browser steps through them."""

from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.games.match import WrongPhase
from battleship_app.presenters import game_screen, game_terms
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.protocol import MoveLine
from battleship_app.presenters.rich_text import Phrase
from battleship_app.presenters.urls import game_url, review_url
from battleship_app.services.container import services
from battleship_app.services.play.match_store import NoSuchGame
from battleship_app.services.play.matches import Stale
from battleship_app.services.review.reviews import Review
from battleship_app.states.page import PageState
from battleship_app.states.watching import watching

FAILED = -1


class ReviewState(PageState):
    reviewed: rx.Field[str] = rx.field("")
    """The kind of game."""
    about: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    outcome: rx.Field[list[Phrase]] = rx.field(default_factory=list)
    sharing: rx.Field[str] = rx.field("")
    """private or shared for one's own local game; otherwise public."""
    move_lines: rx.Field[list[MoveLine]] = rx.field(default_factory=list)
    frames: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    analysis: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    progress: rx.Field[dict[str, int]] = rx.field(default_factory=dict)
    """In percent, for each stage that is not done; or FAILED."""
    no_review: rx.Field[dict[str, str]] = rx.field(default_factory=dict)

    _stages_shown: int = -1

    @rx.event
    async def load(self) -> Any:
        await self.clear()
        return ReviewState.watch

    @rx.event(background=True)
    async def watch(self) -> None:
        async with watching(services().reviews.watch, self._tab(), self._match_id()) as reviews:
            async for review in reviews:
                async with self:
                    if isinstance(review, Refusal):
                        self._show_trouble(review)
                    else:
                        self._show(review)

    @rx.event
    async def share_review(self, shared: bool) -> None:
        with self._refusing():
            if not self.reviewed:
                raise Stale
            await services().reviews.share(self._tab(), self._match_id(), shared)

    def _match_id(self) -> str:
        return self.router.url.path.rstrip("/").removesuffix("/review").rpartition("/")[2]

    def _show(self, review: Review) -> None:
        view, presenter = review.view, PRESENTERS[review.view.kind]
        if self._stages_shown < 0:
            about = {
                "mode": " · ".join(filter(None, (view.name, game_terms.mode(view)))),
                "ending": game_screen.why_it_ended(view, view.ending) if view.ending else "",
                "link": self._site() + review_url(view.match_id),
                "game_url": game_url(view.match_id) if review.is_own else "",
            }
            self._update(
                reviewed=view.kind,
                about=about,
                outcome=game_screen.headline(view),
                frames=presenter.frames(view),
                no_review={},
            )
        if self._stages_shown != len(review.results):
            self._stages_shown = len(review.results)
            moves, analysis = presenter.commentary(view, review.results)
            self._update(move_lines=moves, analysis=analysis)
        own_local = review.is_own and not view.online
        self._update(
            sharing=("shared" if review.shared else "private") if own_local else "public",
            progress={
                stage: FAILED if review.failed else round(100 * done)
                for stage, done in review.progress.items()
            },
        )
        if any(review.progress.values()):  # so whatever held it up has passed
            self._accept()

    def _show_trouble(self, refusal: Refusal) -> None:
        if self.reviewed and not isinstance(refusal, NoSuchGame):
            self._refuse(refusal)  # the replay stays up
            return
        self.reset()
        if isinstance(refusal, NoSuchGame):
            why = (
                "It may have been deleted, or be unfinished. A local game is private until shared."
            )
            self.no_review = {"title": "No such game", "why": why, "game_url": ""}
        else:
            back = game_url(self._match_id()) if isinstance(refusal, WrongPhase) else ""
            self.no_review = {"title": "No review", "why": str(refusal), "game_url": back}
