"""Each game's coach presenter, and the review page's heading, progress and refusals."""

from battleship_app.coach.battleship import reasons, replay, retry, review_sentences, review_text
from battleship_app.coach.battleship.marks import nudge_data
from battleship_app.coach.connect_four import hint_text as disc_hints
from battleship_app.coach.connect_four import retry as disc_retry
from battleship_app.coach.connect_four import review_text as discs
from battleship_app.coach.protocol import CoachPresenter
from battleship_app.coach.reviews import Review
from battleship_app.errors import Refusal
from battleship_app.games.match import Mode, WrongPhase
from battleship_app.games.protocol import Seat
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.wording import game_terms, game_text
from battleship_app.play.wording.protocol import Stat
from battleship_app.web.urls import game_url, retry_url, review_url

COACH_PRESENTERS: dict[str, CoachPresenter] = {
    "battleship": CoachPresenter(
        frames=replay.frames,
        commentary=review_text.commentary,
        grades=review_text.grades,
        exercises=retry.positions,
        mistake_kinds=reasons.MISTAKE_KINDS,
        nudge=nudge_data,
        own_rules_title=review_sentences.own_rules_title,
    ),
    "connect-four": CoachPresenter(
        frames=discs.frames,
        commentary=discs.commentary,
        exercises=disc_retry.positions,
        mistake_kinds=discs.MISTAKE_KINDS,
        nudge=disc_hints.nudge,
    ),
}

FAILED = -1


def about(review: Review, site: str) -> dict[str, str]:
    view = review.view
    return {
        "mode": " · ".join(filter(None, (view.name, game_terms.mode(view)))),
        "ending": game_text.why_it_ended(view, view.ending) if view.ending else "",
        "link": site + review_url(view.match_id),
        "retry_url": retry_url(view.match_id),
        "game_url": game_url(view.match_id) if review.is_own else "",
    }


def names(review: Review) -> list[str]:
    return [*map(review.view.name_of, Seat), review.view.name]


def sharing(review: Review) -> str:
    """private, sealed or shared for the viewer's own local game; otherwise public."""
    if review.is_own and review.view.mode is not Mode.ONLINE:
        if review.shared:
            return "shared"
        return "sealed" if review.sealed else "private"
    return "public"


def progress(review: Review) -> dict[str, int]:
    """A percentage, or FAILED, for each stage that is not done."""
    stages = review.progress.items()
    return {stage: FAILED if review.failed else round(100 * done) for stage, done in stages}


def grades(review: Review) -> list[Stat]:
    """The rows that the end screen's scorecard gets from the review."""
    rows = COACH_PRESENTERS[review.view.kind].grades
    return rows(review.view, review.results) if rows and not review.failed else []


def no_review(refusal: Refusal, match_id: str, title: str = "No review") -> dict[str, str]:
    if isinstance(refusal, NoSuchGame):
        why = "It may have been deleted, or be unfinished. A local game is private until shared."
        return {"title": "No such game", "why": why, "game_url": ""}
    back = game_url(match_id) if isinstance(refusal, WrongPhase) else ""
    return {"title": title, "why": str(refusal), "game_url": back}
