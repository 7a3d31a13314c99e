"""Plays one game with a running bot, and tells its author what went wrong."""

from functools import partial
from time import perf_counter

from battleship_app.cli.bots.messages import BotFault, read_answer, write_request
from battleship_app.cli.bots.process import BotProcess
from battleship_app.computer.battleship.arena import Move, Score, Trial, play
from battleship_app.errors import Refusal
from battleship_app.games.battleship.errors import AlreadyFired, KnownEmpty, OffTheGrid
from battleship_app.games.battleship.waters import Chart

ANSWER_BYTES_SHOWN = 300
ANSWER_LINES_SHOWN = 5
STDERR_LINES_SHOWN = 20


class BotFailed(Refusal):
    """It ends the run. The message is the whole report."""


def referee_game(process: BotProcess, trial: Trial, game: int) -> Score:
    """Raises BotFailed, once the bot has been killed."""
    try:
        return play(trial, game, partial(_shoot, process, trial.rules))
    except BotFault as error:
        fault = str(error)
    except (AlreadyFired, KnownEmpty, OffTheGrid) as refusal:
        fault = f"The rules refused its move: {refusal}"
    process.kill()
    raise BotFailed(_report(process, trial, game, fault))


def _shoot(process: BotProcess, rules_name: str, chart: Chart, count: int) -> Move:
    request = write_request(rules_name, chart, count)
    start = perf_counter()
    answer = process.ask(request)
    seconds = perf_counter() - start
    # The first answer also waits for the program to start.
    return Move(read_answer(answer, count), seconds if process.requests_sent > 1 else None)


def _report(process: BotProcess, trial: Trial, game: int, fault: str) -> str:
    answer_lines = process.output[:ANSWER_BYTES_SHOWN].splitlines(keepends=True)
    answer = b"".join(answer_lines[:ANSWER_LINES_SHOWN])
    if answer != process.output:
        answer += b"..."
    last_words = b"".join(process.last_words().splitlines(keepends=True)[-STDERR_LINES_SHOWN:])
    lines = [
        f"The bot failed in game {game + 1} ({trial.rules}, seed {trial.seed}). {fault}",
        f"Bot: {process.bot.command}",
        f"Request: {process.request.decode()}",
        f"Answer: {_printable(answer)}",
        f"End of its standard error: {_printable(last_words)}",
    ]
    return "\n".join(lines)


def _printable(output: bytes) -> str:
    """Escapes what a terminal would act on. Several lines are set apart, and indented."""
    lines = [
        "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line.expandtabs())
        for line in output.decode(errors="backslashreplace").splitlines()
    ]
    if len(lines) > 1:
        return "".join(f"\n    {line}" for line in lines)
    if lines:
        return lines[0] or "(a blank line)"
    return "(nothing)"
