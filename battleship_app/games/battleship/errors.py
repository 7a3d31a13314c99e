"""One refusal for each way in which a shot or a fleet can be wrong."""

from battleship_app.errors import Refusal


class OffTheGrid(Refusal):
    pass


class AlreadyFired(Refusal):
    pass


class KnownEmpty(Refusal):
    pass


class WrongNumberOfShots(Refusal):
    pass


class BattleOver(Refusal):
    pass


class IllegalFleet(Refusal):
    pass


class UnknownRules(Refusal):
    pass
