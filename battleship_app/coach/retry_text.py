"""Retrying a game's mistakes: which position is on show, and how the earlier ones went."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from pydantic import TypeAdapter, ValidationError

from battleship_app.coach import review_text
from battleship_app.coach.protocol import Exercise
from battleship_app.coach.reviews import Review
from battleship_app.errors import Refusal
from battleship_app.web.urls import review_url


class Place(NamedTuple):
    """How far a tab has come. The browser keeps it, so that a refresh loses nothing."""

    match_id: str
    number: int = 0
    """Of the position on show, from 0."""
    answers: tuple[str, ...] = ()

    @property
    def is_answered(self) -> bool:
        return len(self.answers) > self.number


class RetryPage(TypedDict, total=False):
    kind: str
    stage: str
    """asking, right or wrong."""
    number: int
    counter: str
    results: list[str]
    """For each position: right, wrong, asking or empty."""
    title: str
    lines: list[str]
    board: Mapping[str, object]
    score: str
    """Once the last position is answered."""
    review_url: str
    names: list[str]


_PLACE = TypeAdapter(Place)


def exercises_in(review: Review) -> Sequence[Exercise]:
    """Raises a Refusal if there are none."""
    presenter = review_text.COACH_PRESENTERS[review.view.kind]
    if review.failed:
        raise Refusal("This game’s moves are not graded, so it has no mistakes to retry.")
    if not (exercises := presenter.exercises(review.view, review.results)):
        raise Refusal("There is no mistake to retry in this game.")
    return exercises


def stored_place(saved: str, match_id: str, exercises: Sequence[Exercise]) -> Place:
    """The place that the browser has kept. The start, if that is invalid."""
    try:
        place = _PLACE.validate_json(saved)
        for exercise, move in zip(exercises, place.answers, strict=False):
            exercise.answer(move)
    except (ValidationError, Refusal):
        return Place(match_id)
    # Every earlier exercise has been answered. The current one may or may not have been.
    is_answered_so_far = len(place.answers) in (place.number, place.number + 1)
    is_sound = 0 <= place.number < len(exercises) and is_answered_so_far
    return place if is_sound and place.match_id == match_id else Place(match_id)


def retry_page(review: Review, exercises: Sequence[Exercise], place: Place) -> RetryPage:
    """Raises a Refusal if the rules forbid one of the answers."""
    attempts = [each.answer(move) for each, move in zip(exercises, place.answers, strict=False)]
    right = sum(bool(each.right) for each in attempts)
    is_done = len(attempts) == len(exercises)
    if not place.is_answered:
        attempts.append(exercises[place.number].ask())
    results = [{None: "asking", True: "right", False: "wrong"}[each.right] for each in attempts]
    return RetryPage(
        kind=review.view.kind,
        stage=results[-1],
        number=place.number,
        counter=f"Mistake {place.number + 1} of {len(exercises)}",
        results=results + [""] * (len(exercises) - len(results)),
        title=attempts[-1].title,
        lines=attempts[-1].lines,
        board=attempts[-1].board,
        score=f"You got {right} of {len(exercises)} right." if is_done else "",
        review_url=review_url(place.match_id),
        names=review_text.names(review),
    )
