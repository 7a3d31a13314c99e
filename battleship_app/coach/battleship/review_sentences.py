"""The sentences of a review."""

from collections.abc import Mapping

from battleship_app.coach.battleship import reasons
from battleship_app.computer.battleship.grades import FEWEST_SHOTS, Grade, Verdict, luck, skill
from battleship_app.computer.battleship.reasons import reason_for
from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.wording.protocol import called

EVEN_SKILL = 0.03
"""Players who are nearer than this aimed equally well."""


_HITS = ("one hit", "two hits", "three hits", "four hits", "five hits", "six hits")


GRADES = {
    Grade.BEST: "The likeliest cell, or within a margin of it.",
    Grade.GOOD: "At least three quarters of the best chance.",
    Grade.WEAK: "Less than three quarters of the best chance.",
    Grade.WASTED: "No ship could have been there.",
}


def odds_taken(verdicts: list[Verdict], *, estimated: bool) -> str:
    about = "about " if estimated else ""
    if len(verdicts) != 1:
        return " ".join(_odds_in_salvo(each, about) for each in verdicts)
    (only,) = verdicts
    if only.grade is Grade.BEST:
        return f"Best: its chance was {about}{only.chance:.0%}, as good as any."
    return (
        f"{only.grade.capitalize()}: its chance was {about}{only.chance:.0%}, "
        f"and the best was {only.best_chance:.0%}, at {only.best_cell}."
    )


def _odds_in_salvo(verdict: Verdict, about: str) -> str:
    taken = f"{verdict.shot.cell}: {verdict.grade}, {about}{verdict.chance:.0%}"
    if verdict.grade is Grade.BEST:
        return f"{taken}."
    return f"{taken} ({verdict.best_cell} had {verdict.best_chance:.0%})."


def measures(verdicts: list[Verdict]) -> dict[str, str]:
    share = skill(verdicts)
    return {"skill": "–" if share is None else f"{share:.0%}", "luck": f"{luck(verdicts):+z.1f}"}


def why_costly(verdict: Verdict, known: Chart) -> str:
    return reasons.in_words(reason_for(verdict, known), known)


def summary(view: MatchView[BattleView], verdicts: Mapping[Seat, list[Verdict]]) -> str:
    if view.mode is Mode.HUNT:
        return _hunt_summary(verdicts[Seat.ONE])
    skills = [skill(verdicts[seat]) for seat in Seat]
    if skills[0] is None or skills[1] is None or min(map(len, verdicts.values())) < FEWEST_SHOTS:
        return "Too few shots were fired to tell skill from luck."

    def leader(lead: float) -> Seat:
        return Seat.ONE if lead > 0 else Seat.TWO

    aim = skills[0] - skills[1]
    fortune = luck(verdicts[Seat.ONE]) - luck(verdicts[Seat.TWO])
    better = leader(aim) if abs(aim) >= EVEN_SKILL else None
    luckier = leader(fortune)
    first = f"{called(view, better)} aimed better" if better else "Both aimed equally well"
    if not (hits := round(abs(fortune))):
        return f"{first}; luck was even."
    amount = _in_words(hits)
    who, was = ("you", "were") if luckier is view.own_seat else (view.name_of(luckier), "was")
    return f"{first}{', and' if luckier is better else f'; {who}'} {was} {amount} luckier."


def _hunt_summary(verdicts: list[Verdict]) -> str:
    aim = f"The shots took {skill(verdicts) or 0:.0%} of the best chances"
    fortune = luck(verdicts)
    if not (hits := round(abs(fortune))):
        return f"{aim}; luck was even."
    amount = _in_words(hits)
    return f"{aim}, and luck {'brought' if fortune > 0 else 'cost'} {amount}."


def standing(harder_than: tuple[float, float, float]) -> str:
    word, shares = "Harder", harder_than
    if harder_than[1] < 0.5:
        word, shares = "Easier", [1 - share for share in reversed(harder_than)]
    # The tails of a fitted curve are not to be trusted further than this.
    low, about, high = (f"{min(share, 0.99):.0%}" for share in shares)
    return f"{word} to sink than about {about} of random layouts (likely {low} to {high})."


def _in_words(hits: int) -> str:
    return _HITS[hits - 1] if hits <= len(_HITS) else f"{hits} hits"


def own_rules_title(ladder: str) -> str:
    _, size, fleet = ladder.split()
    ships = fleet.count(",") + 1
    return f"Own fleet of {ships}, {size}×{size}"
