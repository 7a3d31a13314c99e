"""The daily fleet's medals. They go by misses, and are the same every day."""

from enum import StrEnum


class Medal(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"
    NONE = "none"


# About what Admiral, Officer and Recruit need on average, so they give nothing of a fleet away.
MOST_MISSES = {Medal.GOLD: 12, Medal.SILVER: 17, Medal.BRONZE: 26}


def medal_for(misses: int) -> Medal:
    """The medal that a finished hunt has won, and the best that an unfinished one can."""
    return next((medal for medal, most in MOST_MISSES.items() if misses <= most), Medal.NONE)


def next_better(misses: int) -> Medal | None:
    return next((medal for medal, most in reversed(MOST_MISSES.items()) if misses > most), None)
