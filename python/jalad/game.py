"""A game that the caller steps."""

import json
import subprocess
from collections.abc import Iterable, Mapping

from . import frames
from .orders import Order, answer
from .players import Contestant, with_names
from .program import (
    InputError,
    JaladError,
    Json,
    StrPath,
    command_line,
    environment,
    outcome,
)
from .state import State

# The name of your own player, for `seats`.
CALLER = "exec:-"

_REWARDS = {"win": 1.0, "loss": -1.0, "draw": 0.0}
_SECONDS_TO_LEAVE = 15


class Game:
    """Games on one map, with Gymnasium's reset() and step(). It takes the options of `jalad play`.

    with Game("homestead", "soldier-rush", fog=True) as game:
        state, info = game.reset(seed=1)
        state, reward, terminated, truncated, info = game.step([])
    """

    def __init__(
        self, map: StrPath, opponent: Contestant | None = None, *, seed: int = 1, **options: object
    ) -> None:
        self._options: Json = {"map": map, "opponent": opponent, **options}
        self._seed = seed
        self._process: subprocess.Popen[bytes] | None = None

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[State, Json]:
        """Starts a new game, and gives its first state and the protocol's start line.

        Without a seed it has the next after the last game's. `options` are for this game alone.
        """
        self.close()
        seed = self._seed if seed is None else seed
        self._seed = seed + 1
        chosen = with_names({**self._options, "seed": seed, **(options or {})})
        seats = chosen.get("seats")
        if not isinstance(seats, Mapping):
            chosen["player"] = CALLER
        elif CALLER not in seats.values():
            raise InputError("take one of the seats yourself, as jalad.CALLER")
        self._process = subprocess.Popen(
            command_line("play", [], chosen),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment(),
        )
        start = self._exchange(b"")
        self._last_cycle = start["max_cycles"]
        self._state = frames.after(frames.before_the_game(start), self._exchange(b""))
        return self._state, start

    def step(self, orders: Iterable[Order] | None = None) -> tuple[State, float, bool, bool, Json]:
        """Gives the orders, and plays one beat, which is half a second of game time.

        Returns the state; the reward, which is 1 for a win, -1 for a loss and otherwise 0; whether
        the game is decided; whether it has run out of time; and information. That has the orders
        that were `refused`, and at the end our `result` and the `report` of `jalad play`.
        """
        if self._process is None:
            raise JaladError("no game is under way; call reset()")
        line = self._exchange(answer(orders, self._state))
        self._state = state = frames.after(self._state, line.get("frame", line))
        info: Json = {"refused": state.refused}
        if line["t"] != "end":
            return state, 0.0, False, False, info
        result = line["result"]
        info.update(result=result, report=self._finish())
        truncated = result == "draw" and state.cycle >= self._last_cycle
        return state, _REWARDS[result], not truncated, truncated, info

    def close(self) -> None:
        """Leaves the game that is under way. Its trace then says that it was abandoned."""
        process, self._process = self._process, None
        if process is None:
            return
        with process:
            try:
                process.communicate(timeout=_SECONDS_TO_LEAVE)
            except subprocess.TimeoutExpired:
                process.kill()

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _exchange(self, text: bytes) -> Json:
        """Sends the text, and gives the next line. Raises the program's error if it broke off."""
        assert self._process and self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(text)
            self._process.stdin.flush()
            received = self._process.stdout.readline()
        except BrokenPipeError:
            received = b""
        except BaseException:
            self.close()  # After Ctrl-C, it is not known which beat we are at.
            raise
        line: Json = json.loads(received or b"{}")
        if "t" not in line or "error" in line:
            self._finish(received)
            raise JaladError("the game was over before its first beat")
        return line

    def _finish(self, received: bytes = b"") -> Json:
        assert self._process and self._process.stdout
        rest = self._process.stdout.read()
        process = self._process
        self.close()
        return outcome(process.returncode, received + rest)
