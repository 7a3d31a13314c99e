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
from battleship_app.web.rich_text import counted

EVEN_SKILL = 0.03
"""Players who are nearer than this aimed equally well."""

GRADES = {
    Grade.BEST: "No cell had a clearly better chance.",
    Grade.GOOD: "It had nearly the best chance.",
    Grade.WEAK: "Another cell had a much better chance.",
    Grade.WASTED: "No ship could be there.",
}


def odds_taken(verdicts: list[Verdict], *, estimated: bool) -> str:
    about = "about " if estimated else ""
    if len(verdicts) != 1:
        return " ".join(
            f"{each.shot.cell}: {each.grade}, {about}{each.chance:.0%}.{_better(each)}"
            for each in verdicts
        )
    (only,) = verdicts
    return f"{only.grade.capitalize()} shot: {about}{only.chance:.0%} chance.{_better(only)}"


def _better(verdict: Verdict) -> str:
    if verdict.grade is Grade.BEST:
        return ""
    return f" {verdict.best_cell} had {verdict.best_chance:.0%}."


def measures(verdicts: list[Verdict]) -> dict[str, str]:
    share = skill(verdicts)
    return {"skill": "–" if share is None else f"{share:.0%}", "luck": f"{luck(verdicts):+z.1f}"}


def why_costly(verdict: Verdict, known: Chart) -> str:
    return reasons.in_words(reason_for(verdict, known), known)


def summary(view: MatchView[BattleView], verdicts: Mapping[Seat, list[Verdict]]) -> str:
    """The one sentence that a review opens on."""
    if view.mode is Mode.HUNT:
        shots = verdicts[Seat.ONE]
        well_aimed = sum(not each.is_costly for each in shots)
        return f"Well aimed: {well_aimed} of {counted(len(shots), 'shot')}."
    skills = [skill(verdicts[seat]) for seat in Seat]
    if skills[0] is None or skills[1] is None or min(map(len, verdicts.values())) < FEWEST_SHOTS:
        return "This game was too short to say who aimed better."

    def leader(lead: float) -> Seat:
        return Seat.ONE if lead > 0 else Seat.TWO

    aim = skills[0] - skills[1]
    fortune = luck(verdicts[Seat.ONE]) - luck(verdicts[Seat.TWO])
    better = leader(aim) if abs(aim) >= EVEN_SKILL else None
    aimed = f"{called(view, better)} aimed better" if better else "Both aimed equally well"
    if not round(fortune):
        return f"{aimed}."
    if (luckier := leader(fortune)) is better:
        return f"{aimed}, and had more luck too."
    who = "you" if luckier is view.own_seat else view.name_of(luckier)
    return f"{aimed}, but {who} had more luck."


def standing(harder_than: tuple[float, float, float]) -> str:
    """`harder_than` is a share of random layouts: the least, the likeliest and the most."""
    least, _, most = harder_than
    if least > 0.5:
        return "It was hidden better than most fleets."
    if most < 0.5:
        return "It was easier to find than most fleets."
    return "It was hidden about as well as most fleets."


def own_rules_title(ladder: str) -> str:
    _, size, fleet = ladder.split()
    ships = fleet.count(",") + 1
    return f"Own fleet of {ships}, {size}×{size}"
