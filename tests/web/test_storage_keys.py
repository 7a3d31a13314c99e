from battleship_app.coach.retry_state import RetryState
from battleship_app.play.game_state import GameState
from battleship_app.play.lobby_state import LobbyState
from battleship_app.social.social_state import SocialState
from battleship_app.web.reflex_compat.browser_events import stored_vars

PAGE = "reflex___state____state.battleship_app___states___page____page_state"


def key_of(state, var):
    return state.get_fields()[var].default.name


def test_what_a_browser_stored_with_the_release_is_still_found():
    for state, var, released_as in (
        (LobbyState, "last_set_up", "lobby____lobby_state"),
        (GameState, "account_match", "game____game_state"),
        (RetryState, "retry_place", "retry____retry_state"),
        (SocialState, "left_open", "social____social_state"),
    ):
        released = f"{PAGE}.battleship_app___states___{released_as}.{var}_rx_state_"
        assert key_of(state, var) == released


def test_no_stored_var_would_lose_its_value_if_its_state_were_moved():
    unnamed = [var for state, var in stored_vars().values() if not key_of(state, var)]

    assert unnamed == []
