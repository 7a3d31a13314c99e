"""The daily fleet's medals: while hunting, in the result, and in the record."""

from datetime import timedelta

import pytest

from battleship_app.coach.record.record_text import record_text
from battleship_app.contests.hunt_result_text import daily_card
from battleship_app.core.caller import Caller
from battleship_app.play.wording.game_text import turn_words
from battleship_app.web.rich_text import as_text
from tests.drivers.hunts import UTC, fire_all, first, graded, hidden_cells, with_misses

ANN = Caller("ann", "tab")


async def card_of(services, tab, match_id):
    result = await graded(services, tab, match_id)
    return daily_card(result, await services.daily.result(tab, result, UTC), "https://site")


async def test_the_headline_counts_down_to_the_best_medal_in_reach(services, database):
    match_id = await services.daily.play(ANN, UTC)
    hidden = hidden_cells(database, match_id)
    *misses, _ = with_misses(hidden[:], 27)[:28]
    said = {}

    for count, cell in enumerate([hidden[0], *misses]):
        words = turn_words(await fire_all(services, ANN, match_id, [cell]))
        said[count] = words["medal"], as_text(words["headline"])

    assert [said[count] for count in (0, 11, 12, 13, 17, 18, 26, 27)] == [
        ("gold", "12 misses left for gold"),
        ("gold", "1 miss left for gold"),
        ("gold", "No misses left for gold"),
        ("silver", "4 misses left for silver"),
        ("silver", "No misses left for silver"),
        ("bronze", "8 misses left for bronze"),
        ("bronze", "No misses left for bronze"),
        ("none", "No medal now, but finish the hunt"),
    ]


@pytest.mark.parametrize(
    ("misses", "score", "how_near"),
    [
        (0, "🥇 Gold, 16 shots", "With 12 shots to spare."),
        (12, "🥇 Gold, 28 shots", "With no shot to spare!"),
        (13, "🥈 Silver, 29 shots", "Gold was 1 shot away."),
        (26, "🥉 Bronze, 42 shots", "Silver was 9 shots away."),
        (29, "No medal, 45 shots", "Bronze was 3 shots away."),
    ],
)
async def test_the_result_has_the_medal_how_near_the_next_was_and_the_streak(
    services, sink, clock, misses, score, how_near
):
    clock.advance(hours=18)
    await sink(ANN, match_id := await services.daily.play(ANN, UTC), misses)

    card = await card_of(services, ANN, match_id)

    assert card["share_text"].splitlines()[1] == score
    assert (card["how_near"], card["streak"], card["next_fleet_in"]) == (how_near, 1, 6 * 3600)
    assert card["bars"] == [], "one result is no spread"
    if not misses:
        assert (card["place"], "keep the medal" in card["note"]) == ("", True)


async def test_the_spread_shows_from_the_third_result(services, sink):
    cards = []
    for misses in (40, 30, 35):
        tab = Caller(f"player {misses}", "tab")
        await sink(tab, match_id := await services.daily.play(tab, UTC), misses)
        cards.append(await card_of(services, tab, match_id))

    assert [(card["place"], bool(card["bars"])) for card in cards] == [
        ("First to finish", False),
        ("1st of 2", False),
        ("2nd of 3", True),
    ]


async def test_the_calendar_has_the_medals_of_days_that_were_played_late_too(services, sink, clock):
    today = clock.now().date()
    for days_ago, misses in (0, 3), (1, 15), (2, 30):
        await sink(ANN, await services.daily.play(ANN, UTC, today - timedelta(days_ago)), misses)

    january, december = record_text(await first(services.records.watch(ANN, UTC)))["months"]

    assert (january["title"], january["first_weekday"]) == ("January 2030", 2)
    assert [day["medal"] for day in december["days"][-3:] + january["days"][:2]] == [
        *("", "none", "silver", "gold", "")
    ]
    assert december["days"][-1]["label"] == "31 December: Silver, 31 shots"
    assert [bool(day["url"]) for day in december["days"][:2] + january["days"][:2]] == [
        *(False, True, True, False)
    ]
