"""How well the computer plays."""

from enum import StrEnum


class Level(StrEnum):
    RECRUIT = "recruit"
    OFFICER = "officer"
    ADMIRAL = "admiral"
