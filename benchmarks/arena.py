"""`python -m benchmarks.arena`: the time that the arena adds to a bot's move."""

import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from battleship_app.cli.bots.command import Bot
from battleship_app.cli.bots.messages import read_answer, write_request
from battleship_app.cli.bots.process import BotProcess
from battleship_app.cli.bots.referee import referee_game
from battleship_app.computer.battleship.arena import Move, Trial, play
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.games.battleship.waters import Chart

GAMES = 200
TRIALS = [
    *(Trial(name, Level.RECRUIT) for name in RULE_SETS),
    # The largest grid and the most ships make the longest requests.
    Trial(
        "custom",
        Level.RECRUIT,
        touching=False,
        hits="named",
        size=12,
        fleet="xxxxxx,xxxxx,xxxx,xxx,xxx,xx,xx,x,x,x",
    ),
]

EXAMPLE = Path(__file__).parents[1] / "examples" / "bot.py"
REPLAY = """
import sys
for answer, request in zip(open(sys.argv[1]), sys.stdin):
    print(answer, end="", flush=True)
"""


def added_ms(folder: Path) -> dict[str, float]:
    """For each rule set, the wall time of whole games divided by their moves.

    The bot only replays the example's answers, so nearly all of that time is the arena's: placing
    the fleet, writing the request, the pipes, checking the answer and firing.
    """
    return {trial.rules: _ms_a_move(trial, folder / trial.rules) for trial in TRIALS}


def _ms_a_move(trial: Trial, answers: Path) -> float:
    _record_example(trial, answers)
    process = _start("-c", REPLAY, str(answers))
    try:
        referee_game(process, trial, 0)  # waits for the bot to start
        start = perf_counter()
        moves = sum(referee_game(process, trial, game).shots for game in range(1, GAMES + 1))
        return 1000 * (perf_counter() - start) / moves
    finally:
        process.stop()


def _record_example(trial: Trial, answers: Path) -> None:
    process = _start(str(EXAMPLE))
    with answers.open("wb") as file:

        def shoot(chart: Chart, count: int) -> Move:
            answer = process.ask(write_request(trial.rules, chart, count))
            file.write(answer + b"\n")
            return Move(read_answer(answer, count), None)

        try:
            for game in range(GAMES + 1):
                play(trial, game, shoot)
        finally:
            process.stop()


def _start(*arguments: str) -> BotProcess:
    return BotProcess(Bot.parse(shlex.join([sys.executable, *arguments]), timeout=60))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        for rules, ms in added_ms(Path(temporary)).items():
            print(f"{rules:<11}{ms:.2f} ms a move")
