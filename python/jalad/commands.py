"""Learning, and playing whole games."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from .bot import Bot
from .game import Game
from .players import Contestant, with_names
from .program import InputError, Json, StrPath, run
from .tabular import Tables, tables

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Run:
    """A tournament's results. As a path it is its folder, so learn() and tables() take it."""

    summary: Json = field(repr=False)
    folder: Path | None = None

    @classmethod
    def read(cls, folder: StrPath) -> "Run":
        """The finished tournament or experiment in a folder that was its `out`."""
        file = Path(folder, "results.json")
        if not file.exists():
            raise InputError(f"{folder} has no results.json; finish the run first")
        return cls(json.loads(file.read_bytes()), Path(folder))

    def __fspath__(self) -> str:
        if self.folder is None:
            raise InputError("this run kept no traces; play it with out=FOLDER")
        return os.fspath(self.folder)

    @property
    def win_rate(self) -> float:
        """Draws and errors count as not won."""
        return float(self.summary["win_rate"]["value"])

    @property
    def results(self) -> "pandas.DataFrame":
        """A row for each game, whether or not its trace was kept."""
        import pandas

        return pandas.json_normalize(self.summary["rows"])

    def tables(self, **options: object) -> Tables:
        return tables(self, **options)


def learn(paths: StrPath | Iterable[StrPath], casebase: StrPath, **options: object) -> Json:
    """Adds the cases of traces, replays, folders or runs to a case base, which may be new."""
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return run("learn", *listed, casebase=casebase, **options)


def play(
    map: StrPath,
    opponent: Contestant | None = None,
    player: Contestant | Bot | None = None,
    **options: object,
) -> Json:
    """Plays one game, by default with the agent, and gives the report of `jalad play`.

    A bot that is given as an instance plays in this process, where a debugger can reach it.
    """
    if not isinstance(player, Bot):
        return run("play", **with_names(dict(options, map=map, opponent=opponent, player=player)))
    with Game(map, opponent) as game:
        state, info = game.reset(options=options)
        player.start(state)
        while "report" not in info:
            state, *_, info = game.step(player.act(state))
    player.end(state, info["result"])
    return dict(info["report"])


def tournament(
    maps: StrPath | Iterable[StrPath],
    opponents: Contestant | Iterable[Contestant] | None = None,
    player: Contestant | None = None,
    *,
    games: int = 1,
    out: StrPath | None = None,
    **options: object,
) -> Run:
    """Plays `games` seeds of each map and opponent from both slots, on all cores.

    With `out`, that folder gets the results, and all the traces unless `traces` says otherwise.
    """
    given = {"map": maps, "opponent": opponents, "player": player, "games": games, "out": out}
    traces = None if out is None else "all"
    summary = run("tournament", **with_names({**given, "traces": traces, **options}))
    return Run(summary, None if out is None else Path(out))
