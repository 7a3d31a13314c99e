"""The keys under which browsers hold the stored vars. Changing one would lose what they hold.

They have the form that Reflex gives a var with no `name=`, which depends on its State's module.
Give a new stored var a short `name=` of its own.
"""

_PREFIX = "reflex___state____state.battleship_app___states___page____page_state"

LAST_SET_UP = f"{_PREFIX}.battleship_app___states___lobby____lobby_state.last_set_up_rx_state_"
ACCOUNT_MATCH = f"{_PREFIX}.battleship_app___states___game____game_state.account_match_rx_state_"
RETRY_PLACE = f"{_PREFIX}.battleship_app___states___retry____retry_state.retry_place_rx_state_"
LEFT_OPEN = f"{_PREFIX}.battleship_app___states___social____social_state.left_open_rx_state_"
