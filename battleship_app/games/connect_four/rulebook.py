"""Connect Four's implementation of the Rulebook protocol. It has no options and no set-up."""

from random import Random

from battleship_app.errors import Refusal
from battleship_app.games.connect_four.rack import Rack
from battleship_app.games.protocol import Json, Options, Rulebook, Seat

LADDER = "connect-four"


class ConnectFourRulebook:
    has_secrets = False

    def rated_options(self, options: Options) -> dict[str, Json]:
        return {}

    def in_full(self, options: Options) -> dict[str, Json]:
        return dict(options)

    def ladder(self, options: Options) -> str:
        return LADDER

    def is_practice(self, options: Options) -> bool:
        return False

    def set_up(self, options: Options, rng: Random, draft: Json = None) -> Json:
        return []

    def arrange(self, options: Options, draft: Json, change: Json) -> Json:
        raise Refusal("There is nothing to place in Connect Four.")

    def check_set_up(self, options: Options, draft: Json) -> None:
        if draft != []:
            raise Refusal("Connect Four begins with an empty rack.")

    def view_set_up(self, options: Options, seat: Seat, draft: Json) -> Rack:
        return Rack()

    def begin(self, options: Options, setups: tuple[Json, Json], first: Seat) -> Rack:
        return Rack(first)


RULEBOOK: Rulebook[Rack] = ConnectFourRulebook()
