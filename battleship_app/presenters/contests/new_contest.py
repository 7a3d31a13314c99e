"""The choices for a new contest."""

from collections.abc import Mapping

from battleship_app.errors import Refusal
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.choices import Choice, Option
from battleship_app.presenters.plans import preselected
from battleship_app.services.contests.contests import FLEETS, HOURS, ContestPlan

LENGTHS: dict[int, str] = dict(zip(HOURS, ("An hour", "A day", "A week"), strict=True))

CHOICES = {
    "rules": PRESENTERS[HUNT_KIND].choices["rules"],
    "fleets": Choice(
        "Fleets",
        {str(count): Option(str(count), "A fleet takes a few minutes.") for count in FLEETS},
        "1",
    ),
    "hours": Choice(
        "Open for", {str(hours): Option(label) for hours, label in LENGTHS.items()}, "24"
    ),
    "start": Choice(
        "Starts",
        {
            "now": Option("At once", "Each plays when they like."),
            "later": Option("When I say", "Everyone joins first, and begins together."),
        },
        "now",
    ),
}


def contest_choices(query: Mapping[str, str]) -> dict[str, str]:
    """A missing or unknown one gets its default."""
    asked = {name.lower(): value.strip().lower() for name, value in query.items()}
    return {
        name: asked[name] if asked.get(name) in choice.options else choice.default
        for name, choice in CHOICES.items()
    }


def contest_plan(form: Mapping[str, str]) -> ContestPlan:
    """Raises a Refusal for anything that the form does not offer."""
    chosen = contest_choices(form)
    if any(chosen.get(name) != value for name, value in form.items() if name != "name"):
        raise Refusal("The form does not offer that. Reload the page, and choose again.")
    rules = preselected({"game": HUNT_KIND, "rules": chosen["rules"]})
    return ContestPlan(
        options=PRESENTERS[HUNT_KIND].options(rules),
        name=form.get("name", ""),
        fleets=int(chosen["fleets"]),
        hours=int(chosen["hours"]),
        waits_for_maker=chosen["start"] == "later",
    )
