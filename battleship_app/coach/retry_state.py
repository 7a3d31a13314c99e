"""Retrying a finished game's mistakes. The server marks each answer, and only then sends odds."""

import json
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.coach import review_text
from battleship_app.coach.retry_text import Place, RetryPage, exercises_in, retry_page, stored_place
from battleship_app.coach.reviews import Review, Reviews
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.play.match.matches import Stale
from battleship_app.web import storage_keys
from battleship_app.web.page_state import PageState, server_only


class RetryState(PageState):
    retry: rx.Field[RetryPage] = rx.field(default_factory=RetryPage)
    no_retry: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    retry_place: str = rx.SessionStorage("", name=storage_keys.RETRY_PLACE)

    _review: Review | None = None
    _place: Place = Place("")

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        return RetryState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        """It goes on after the grades have come, since the review can be withdrawn."""
        reviews = partial(service(Reviews).watch, self._tab(), self._match_id(), most_stages=1)
        await self._watch(reviews, self._show_review, self._show_trouble)

    @rx.event
    def answer_retry(self, number: int, cell: str) -> None:
        with self._refusing():
            place = self._place_at(number)
            if not place.is_answered:
                self._show(place._replace(answers=(*place.answers, cell)))
            elif place.answers[-1] != cell:  # the same one was sent again after a reconnect
                raise Stale

    @rx.event
    def next_retry(self, number: int) -> None:
        """After the last position, it starts again."""
        with self._refusing():
            place = self._place_at(number)
            if not place.is_answered:
                raise Refusal("Answer this one first.")
            is_done = bool(self.retry.get("score"))
            self._show(Place(place.match_id) if is_done else place._replace(number=number + 1))

    def _place_at(self, number: int) -> Place:
        if self._review is None or number != self._place.number:
            raise Stale
        return self._place

    def _show(self, place: Place) -> None:
        assert self._review
        self.retry = retry_page(self._review, exercises_in(self._review), place)
        self._place = place
        self.retry_place = json.dumps(place)

    def _show_review(self, review: Review) -> None:
        """Opens the first position, or the stored one, once the grades have come."""
        if self._review is not None or (review.progress and not review.failed):
            return
        try:
            place = stored_place(self.retry_place, self._match_id(), exercises_in(review))
        except Refusal as refusal:
            self._show_trouble(refusal)
        else:
            self._review = review
            self.no_retry = {}
            self._show(place)

    def _show_trouble(self, refusal: Refusal) -> None:
        self._review = None
        self.retry = RetryPage()
        self.no_retry = review_text.no_review(refusal, self._match_id(), "Nothing to retry")

    def _match_id(self) -> str:
        return self._address().subject
