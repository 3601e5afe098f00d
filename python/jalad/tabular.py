"""Traces and runs as pandas tables."""

import sqlite3
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from .program import StrPath, run

# A bot needs no pandas, and would start a second later with it.
if TYPE_CHECKING:
    import pandas


class Tables(Mapping[str, "pandas.DataFrame"]):
    """The tables of `jalad export`, as in `tables.games` or `tables["games"]`."""

    def __init__(self, file: StrPath) -> None:
        """Takes a copy of a file that `jalad export --format sqlite` wrote."""
        self._frames: dict[str, pandas.DataFrame] = {}
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        with closing(
            sqlite3.connect(Path(file).absolute().as_uri() + "?mode=ro", uri=True)
        ) as read:
            read.backup(self._database)
        listing = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY name"
        self._names: list[str] = [name for (name,) in self._database.execute(listing)]

    def query(self, sql: str, parameters: Sequence[str | float] = ()) -> "pandas.DataFrame":
        """The result of one SQL query, in which each ? stands for one of the parameters."""
        import pandas

        return pandas.read_sql(sql, self._database, params=list(parameters))

    def __getitem__(self, name: str) -> "pandas.DataFrame":
        if name not in self._names:
            raise KeyError(name)
        if name not in self._frames:
            self._frames[name] = self.query(f'SELECT * FROM "{name}"')
        return self._frames[name]

    def __getattr__(self, name: str) -> "pandas.DataFrame":
        if name.startswith("_") or name not in self._names:
            raise AttributeError(f"there is no table {name!r}; list(tables) gives their names")
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<Tables {', '.join(self._names)}>"


def tables(*paths: StrPath, **options: object) -> Tables:
    """The tables of traces, folders of them or runs. It takes the options of `jalad export`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "games.db")
        run("export", *paths, format="sqlite", out=file, **options)
        return Tables(file)
