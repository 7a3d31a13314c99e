"""What an end screen says of a first win or a new best."""

from battleship_app.computer.levels import Level
from battleship_app.presenters.record.record_page import rules_title
from battleship_app.storage.record import Milestones


def milestone_lines(found: Milestones | None) -> list[str]:
    lines = []
    if found and found.is_first_win and found.opponent in list(Level):
        lines.append(f"Your first win against {found.opponent.capitalize()}!")
    if found and found.shots and found.shots < (found.earlier_best or 0):
        rules = rules_title(found.rules)
        lines.append(f"New best: {found.shots} shots, down from {found.earlier_best} ({rules}).")
    return lines
