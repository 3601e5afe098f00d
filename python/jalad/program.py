"""Finding and running the jalad program."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

Json = dict[str, Any]
StrPath = str | os.PathLike[str]

# Set while a bot's file is imported in the bot's own process.
LOADING = "JALAD_LOADING_BOT"
# Gives a bot's own process our sys.path.
MODULE_PATH = "JALAD_MODULE_PATH"


class JaladError(Exception):
    """The program could not do what it was asked."""


class InputError(JaladError, ValueError):
    """An option or a file is wrong."""


class GameError(JaladError):
    """The engine or an outside player failed."""


def _source_folders() -> Iterator[Path]:
    """The folder that holds this package, and the one that pip installed it from."""
    yield Path(__file__).parent.parent
    # These take longer to import than all the rest, and a bot does not need them.
    from importlib.metadata import distributions
    from urllib.parse import unquote, urlparse

    for installed in distributions(name="jalad"):
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        url = urlparse(origin.get("url", ""))
        if url.scheme == "file":
            yield Path(unquote(url.path), origin.get("subdirectory", ""))


def find_program() -> str:
    """$JALAD_PROGRAM, or the build of the checkout that this package is from, or else on PATH."""
    if named := os.environ.get("JALAD_PROGRAM"):
        if found := shutil.which(named):
            return found
        raise JaladError(f"JALAD_PROGRAM is {named!r}, which is not a program")
    builds = (str(folder.parent / "build" / "jalad") for folder in _source_folders())
    if found := next(filter(shutil.which, builds), None) or shutil.which("jalad"):
        return found
    raise JaladError(
        "the jalad program is not on PATH; install it, or set JALAD_PROGRAM to its path"
    )


def _word(value: object) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def _option(name: str, value: object) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, Mapping):
        if name == "seats":
            return [f"--seat={slot}={player}" for slot, player in value.items()]
        return [f"{flag}={json.dumps(value)}"]
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [f"{flag}={_word(value)}"]
    if name == "teams":
        return [f"{flag}=" + "/".join(",".join(map(str, team)) for team in value)]
    if name == "slots":
        return [f"{flag}=" + ",".join(map(str, value))]
    return [f"{flag}={_word(item)}" for item in value]


def command_line(
    command: str, arguments: Iterable[StrPath], options: Mapping[str, object]
) -> list[str]:
    """The program's arguments. No shell reads them, and none can be taken for an option."""
    if LOADING in os.environ:
        raise JaladError(
            "importing the bot's file starts games; put that below `if __name__ == '__main__':`"
        )
    words = [find_program(), *command.split(), "--json"]
    for name, value in options.items():
        words += _option(name, value)
    positional = [_word(argument) for argument in arguments]
    return [*words, "--", *positional] if positional else words


def environment() -> dict[str, str]:
    return {**os.environ, MODULE_PATH: os.pathsep.join(map(os.path.abspath, sys.path))}


def outcome(exit_code: int, output: bytes) -> Json:
    """The JSON that the program printed last. Raises the error that its exit code stands for."""
    try:
        result: Json = json.loads(output.splitlines()[-1])
    except (IndexError, ValueError):
        raise JaladError(f"jalad ended with status {exit_code}, and gave no result") from None
    if exit_code != 0:
        kind = {2: InputError, 3: GameError}.get(exit_code, JaladError)
        raise kind(result.get("error", result))
    return result


def run(command: str, /, *arguments: StrPath, **options: object) -> Json:
    """Runs any of the program's commands, and gives its JSON.

    An option is a keyword, with _ for -, and True for a flag:

        run("cases list", casebase="my.db")
        run("league", map=["homestead"], player=["jalad", "horde"], no_rehearsal=True)
    """
    words = command_line(command, arguments, options)
    done = subprocess.run(
        words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment(), check=False
    )
    return outcome(done.returncode, done.stdout)
