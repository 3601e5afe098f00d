"""The base class for bots, and running one as an outside player."""

import json
import os
import shlex
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import BinaryIO

from . import frames
from .orders import Order, answer
from .program import InputError
from .state import State


@cache
def claim_output() -> BinaryIO:
    """Standard output, for the protocol alone. What is printed then goes to standard error."""
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return output


class Bot(ABC):
    """A player. Write act(), and start() and end() if you need them."""

    def start(self, state: State) -> None:
        """Called with each game's first state, before act()."""

    @abstractmethod
    def act(self, state: State) -> Iterable[Order] | None:
        """Returns or yields a beat's orders. `state.refused` has those of the last that failed."""

    def end(self, state: State, result: str) -> None:
        """Called with the last state, and "win", "loss", "draw" or "error"."""

    def run(self) -> None:
        """Plays one game on standard input and output, as `exec:python3 my_bot.py`."""
        if sys.stdin.isatty():
            sys.exit(f"This is a bot. Give jalad --player 'exec:python3 {sys.argv[0]}'")
        output = claim_output()
        lines = map(json.loads, sys.stdin.buffer)
        for line in lines:
            if line["t"] == "start":
                state = frames.after(frames.before_the_game(line), next(lines))
                self.start(state)
            elif line["t"] == "frame":
                state = frames.after(state, line)
            elif line["t"] == "end":
                last = frames.after(state, line["frame"]) if "frame" in line else state
                return self.end(last, line.get("result", "error"))
            else:
                continue
            output.write(answer(self.act(state), state))
            output.flush()

    @classmethod
    def command(cls) -> str:
        """Its name as a player: a command that runs a new bot of this class for each game."""
        file = getattr(sys.modules.get(cls.__module__), "__file__", "")
        if not file.endswith(".py") or cls.__qualname__ != cls.__name__:
            raise InputError(
                f"to run in a process of its own, {cls.__name__} must be defined at the top level "
                "of a .py file; move it there, or give an instance to play()"
            )
        words = [sys.executable, "-m", "jalad", os.path.abspath(file), cls.__name__]
        return "exec:" + shlex.join(words)
