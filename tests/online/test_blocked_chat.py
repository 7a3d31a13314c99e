"""A game's chat after one player has blocked the other."""

import pytest

from battleship_app.accounts.reports.reports import NothingToReport, Place
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from tests.drivers.hunts import first
from tests.drivers.seating import invited_game


@pytest.mark.both_databases
async def test_the_blocked_player_is_not_told_and_writes_only_to_themselves(services, three):
    ann, bo, _ = three
    match_id = await invited_game(services, ann, bo, Plan("connect-four", {}, clock=True))
    await services.game_chat.say(bo, match_id, "Before")
    await services.friends.block(ann, bo.account_id)

    await services.game_chat.say(bo, match_id, "After")
    with pytest.raises(Refusal, match="You have blocked"):
        await services.game_chat.say(ann, match_id, "Hello")
    await services.friends.unblock(ann, bo.account_id)

    anns, bos = [(await first(services.game_chat.watch(tab, match_id))).chat for tab in (ann, bo)]
    assert [line.text for line in anns] == ["Before"]
    assert [line.text for line in bos] == ["Before", "After"]
    with pytest.raises(NothingToReport):
        await services.reports.send(ann, Place.GAME, match_id, bos[-1].id)
