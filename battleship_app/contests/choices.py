"""The choices for a new contest."""

from collections.abc import Mapping
from urllib.parse import urlencode

from battleship_app.contests.contests import FLEETS, HOURS, ContestPlan
from battleship_app.errors import Refusal
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.games.protocol import Options
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.plans import preselected
from battleship_app.web.choices import Choice, Option, chosen_from

LENGTHS: dict[int, str] = dict(zip(HOURS, ("An hour", "A day", "A week"), strict=True))

RULES = ("rules", "size", "fleet", "names", "touching", "hits")
"""The game's own choices that make sense with no opponent."""
_PER_FLEET = "A fleet takes a few minutes."
CHOICES = {
    **{name: PRESENTERS[HUNT_KIND].choices[name] for name in RULES},
    "start": Choice(
        "When do you play?",
        {
            "later": Option("Together now", "Everyone joins, and you say when it starts."),
            "now": Option("Over days", "It opens at once, and each plays when they like."),
        },
        "now",
    ),
    "hours": Choice(
        "Open for", {str(hours): Option(label) for hours, label in LENGTHS.items()}, "24"
    ),
    "fleets": Choice(
        "Fleets",
        {
            str(count): Option(
                str(count), "It is quick, but mostly luck." if count == 1 else _PER_FLEET
            )
            for count in FLEETS
        },
        "3",
    ),
}


def contest_choices(query: Mapping[str, str]) -> dict[str, str]:
    """A missing or unknown one gets its default."""
    return chosen_from(CHOICES, query)


def contest_plan(form: Mapping[str, str]) -> ContestPlan:
    """Raises a Refusal for anything that the form does not offer."""
    chosen = contest_choices(form)
    sent = ((CHOICES.get(name), value) for name, value in form.items() if name != "name")
    if not all(choice and choice.offers(value) for choice, value in sent):
        raise Refusal("The form does not offer that. Reload the page, and choose again.")
    rules = preselected({"game": HUNT_KIND} | {name: chosen[name] for name in RULES})
    return ContestPlan(
        options=PRESENTERS[HUNT_KIND].options(rules),
        name=form.get("name", ""),
        fleets=int(chosen["fleets"]),
        hours=int(chosen["hours"]),
        waits_for_maker=chosen["start"] == "later",
    )


def new_contest_url(options: Options) -> str:
    """With the same rules as a game that has these options."""
    query = {name: options[name] for name in RULES if name in options and name != "touching"}
    apart = {} if options.get("touching", True) else {"touching": "no"}
    return f"/contest/new?{urlencode(query | apart)}"
