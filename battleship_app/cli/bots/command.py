"""A bot as it is given on the command line."""

import os
import shlex
import shutil
from dataclasses import dataclass
from typing import Self

from battleship_app.errors import Refusal


@dataclass(frozen=True)
class Bot:
    command: str
    arguments: tuple[str, ...]
    timeout: float
    """Seconds for each answer."""

    @classmethod
    def parse(cls, command: str, timeout: float) -> Self:
        """Splits the command as a shell would. Raises Refusal unless it names a program."""
        try:
            arguments = shlex.split(command)
        except ValueError as error:
            raise Refusal(f"--bot {command!r} cannot be split into words: {error}.") from error
        if not arguments:
            raise Refusal('--bot needs a command, such as "python examples/bot.py".')
        program = arguments[0]
        if shutil.which(program):
            return cls(command, tuple(arguments), timeout)
        if os.path.isfile(program):  # noqa: PTH113 - Path.is_file raises for a name that is too long
            raise Refusal(
                f"--bot: {program} is a file, but not a command. Put its interpreter first, as in "
                '"python bot.py", or make it executable and give its path, as in ./bot'
            )
        raise Refusal(f"--bot: the program {program!r} was not found.")
