"""The sentences of a review."""

from collections.abc import Mapping

from battleship_app.computer.battleship.grades import Grade, Verdict, luck, skill
from battleship_app.computer.battleship.leads import open_hits
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat

EVEN_SKILL = 0.03
"""Players who are nearer than this aimed equally well."""

_HITS = ("one hit", "two hits", "three hits", "four hits", "five hits", "six hits")


def odds_taken(verdicts: list[Verdict], *, estimated: bool) -> str:
    about = "about " * estimated
    if len(verdicts) != 1:
        return "; ".join(
            f"{each.shot.cell} {about}{each.chance:.0%} of {each.best_chance:.0%}, {each.grade}"
            for each in verdicts
        )
    (only,) = verdicts
    return (
        f"{only.grade.capitalize()}: its chance was {about}{only.chance:.0%}, "
        f"and the best was {only.best_chance:.0%}, at {only.best_cell}."
    )


def why_costly(verdict: Verdict, known: Chart) -> str:
    cell, best, hits = verdict.shot.cell, verdict.best_cell, sorted(open_hits(known))
    odds = f"{best} had {verdict.best_chance:.0%}, and {cell} {verdict.chance:.0%}."
    if verdict.grade is Grade.WASTED:
        return f"No ship could have been at {cell}, while {best} had {verdict.best_chance:.0%}."
    lead = next((hit for hit in hits if _beside(hit, best)), None)
    if lead and not any(_beside(hit, cell) for hit in hits):
        return f"It left the hit at {lead} unfinished: {odds}"
    if lead:
        return f"It followed up the less likely way: {odds}"
    return f"There was more room for a ship elsewhere: {odds}"


def summary(view: MatchView, verdicts: Mapping[Seat, list[Verdict]]) -> str:
    skills = [skill(verdicts[seat]) for seat in Seat]
    if skills[0] is None or skills[1] is None:
        return "Too few shots were fired to tell skill from luck."

    def name(seat: Seat) -> str:
        if view.own_seat is None:
            return view.name_of(seat)
        return "you" if seat is view.own_seat else "they"

    def leader(lead: float) -> Seat:
        return Seat.ONE if lead > 0 else Seat.TWO

    aim, fortune = skills[0] - skills[1], luck(verdicts[Seat.ONE]) - luck(verdicts[Seat.TWO])
    better, luckier = leader(aim) if abs(aim) >= EVEN_SKILL else None, leader(fortune)
    first = f"{name(better)} aimed better" if better else "Both aimed equally well"
    first = first.capitalize() if view.own_seat else first
    if not (hits := round(abs(fortune))):
        return f"{first}; luck was even."
    amount = _HITS[hits - 1] if hits <= len(_HITS) else f"{hits} hits"
    link = ", and" if luckier is better else f"; {name(luckier)}"
    return f"{first}{link} {'were' if view.own_seat else 'was'} {amount} luckier."


def standing(harder_than: tuple[float, float, float]) -> str:
    # The tails of a fitted curve are not to be trusted further than this.
    low, about, high = (f"{min(max(share, 0.01), 0.99):.0%}" for share in harder_than)
    return f"Harder to sink than about {about} of random layouts (likely {low} to {high})."


def _beside(one: Cell, other: Cell) -> bool:
    return abs(one.row - other.row) + abs(one.column - other.column) == 1
