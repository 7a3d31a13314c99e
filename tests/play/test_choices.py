import pytest

from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording.plans import plan_from, preselected, stored_form, with_choice
from battleship_app.web.choices import Reach


def test_with_nothing_chosen_the_plan_is_tetris_at_one_screen():
    options = {"rules": "tetris", "firing": "single", "touching": True}

    assert plan_from({}) == Plan("battleship", options)


def test_a_query_may_be_spelt_loosely_and_nonsense_gets_the_default():
    chosen = preselected({"Rules": " Classic", "level": "wizard", "utm_source": "mail"})

    assert (chosen["rules"], chosen["level"]) == ("classic", "officer")


@pytest.mark.parametrize("form", [{"rules": "chess"}, {"cheat": "yes"}])
def test_a_form_that_the_lobby_did_not_make_is_refused(form):
    with pytest.raises(Refusal, match="not on offer"):
        plan_from(form)


@pytest.mark.parametrize("saved", ["", "[]", '{"rules": 7}', '{"rules": "chess"}', '{"x": "y"}'])
def test_a_stored_form_that_the_lobby_does_not_offer_is_ignored(saved):
    assert stored_form(saved) is None
    assert stored_form('{"rules": "classic"}') == {"rules": "classic"}


def test_sea_battle_is_played_and_rated_with_an_extra_shot_on_a_hit():
    plan = plan_from({"rules": "sea-battle", "clock": "on"})

    assert plan.options == {"rules": "sea-battle", "firing": "streak", "touching": False}
    assert plan.can_be_rated
    assert not plan_from({"rules": "sea-battle", "firing": "single", "clock": "on"}).can_be_rated
    assert not plan_from({"rules": "sea-battle"}).can_be_rated, "it has no clock"


@pytest.mark.parametrize(
    "form", [{"rules": "custom"}, {"firing": "afloat"}, {"hits": "named"}, {"headstart": "3"}]
)
def test_own_fleets_and_the_rarer_options_are_unrated(form):
    assert not plan_from(form | {"clock": "on"}).can_be_rated
    assert plan_from(preselected(form, Reach.QUEUE) | {"clock": "on"}).can_be_rated


def test_a_form_that_an_earlier_release_stored_still_plays_again():
    assert stored_form('{"rules": "classic", "button": ""}') == {"rules": "classic"}


def test_choices_that_sea_battle_replaced_come_back_after_it():
    picked = {"firing": "salvo", "touching": "no"}
    before = preselected(picked, Reach.FRIEND)

    during = with_choice(before, "rules", "sea-battle", Reach.FRIEND, picked)

    assert during["firing"] == "streak"
    assert with_choice(during, "rules", "tetris", Reach.FRIEND, picked) == before
    assert with_choice(during, "rules", "tetris", Reach.FRIEND, {})["firing"] == "single"
