"""Connect Four's nudge, which says what to look for and not where."""

from battleship_app.computer.connect_four.analyst import Advice
from battleship_app.computer.connect_four.proofs import DEPTH, best_column
from battleship_app.web.rich_text import counted


def nudge(advice: Advice) -> dict[str, str]:
    return {"words": f"{_look_for(advice)} Press Hint again to mark any column that wins or loses."}


def _look_for(advice: Advice) -> str:
    values = advice["values"]
    best = values[best_column(values)]
    if best == 1:
        return "You can make four in a row!"
    if advice["must_block"]:
        return "They are about to make four."
    if best > 0:
        return f"You can force a win in {best} moves."
    if best < 0:
        return "They can force a win."
    if losing := sum(value < 0 for value in values.values()):
        return f"Careful: {counted(losing, 'column')} would lose."
    return f"No win can be forced within {DEPTH} moves."
