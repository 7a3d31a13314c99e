from datetime import UTC, date, datetime

import pytest

from battleship_app.coach.record.record import DailyRecord, GradedGame, PlayerRecord, Tally
from battleship_app.coach.record.record_text import MOST_POINTS, record_text

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def page_of(skills=(), mistakes=(), tallies=()):
    recent = [
        GradedGame(f"g{n}", "battleship", NOW, each, n > 0) for n, each in enumerate(mistakes)
    ]
    return record_text(
        PlayerRecord(
            tallies,
            skills,
            [NOW, NOW],
            recent,
            DailyRecord(date(2030, 1, 1), {}, 0, date(2029, 12, 2)),
        )
    )


@pytest.mark.parametrize(
    ("skills", "now", "trend"),
    [
        ([0.5] * 3 + [0.7] * 10, "70%", "in your last 10 games, up from 50% in the 3 games before"),
        ([0.1] * 500 + [0.8] * 10 + [0.6] * 10, "60%", "down from 80% in the 10 games before"),
        ([0.5] * 11, "50%", "the same as in the 1 game before"),
    ],
)
def test_skill_is_held_against_the_games_before(skills, now, trend):
    page = page_of(skills, [[]])

    assert (page["skill_now"], page["trend"].endswith(trend)) == (now, True)
    assert len(page["skill"]["lines"][0].split()) == min(len(skills), MOST_POINTS)


def test_the_commonest_mistake_leads_to_a_game_that_can_be_opened():
    page = page_of(mistakes=[["no room"], ["edge", "edge"], ["needed elsewhere", "no room", "new"]])

    (mistake,) = page["mistakes"]
    assert [mistake["title"], mistake["how_often"]] == [
        "Firing where no ship can be",
        "3 times in your last 3 games.",
    ]
    assert page["suggestions"][0]["url"] == "/game/g2/retry"


def test_a_newcomer_is_sent_to_recruit_and_a_win_with_hints_beats_no_level():
    practice = Tally("battleship", "tetris", "admiral", True, 1, 1, 0, 20, 0)

    for page in (page_of(), page_of(tallies=[practice])):
        assert page["suggestions"][0]["url"] == "/?opponent=computer&level=recruit"
        assert (page["bests"], page["mistakes"], page["skill_now"]) == ([], [], "")


def test_the_fewest_shots_of_an_own_fleet_are_kept_too():
    tallies = [
        Tally("battleship", "custom 7 xx,xxx", each, False, 1, 1, 0, shots, 0)
        for each, shots in (("recruit", 20), ("hunt", 14))
    ]

    assert page_of(tallies=tallies)["bests"] == [["custom 7 xx,xxx", "Own fleet of 2, 7×7", "14"]]
