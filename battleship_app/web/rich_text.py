"""Pieces of sentences: lines in which some words stand out, and numbers with their nouns."""

from typing import TypedDict


class Phrase(TypedDict):
    text: str
    tone: str
    """The CSS tone: a move's result, `name` for a player's name, or empty."""


Line = list[Phrase]


def plain(text: str) -> Phrase:
    return Phrase(text=text, tone="")


def counted(number: int, noun: str) -> str:
    """“1 shot”, “2 shots”."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def as_text(line: Line) -> str:
    return "".join(phrase["text"] for phrase in line)


def ordinal(number: int) -> str:
    """“1st”, “12th”, “23rd”."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{'th' if number % 100 in (11, 12, 13) else ending}"
