"""The names of players that are given as classes of bots."""

from collections.abc import Mapping

from .bot import Bot
from .program import InputError

# A name that the program knows, or a class of bots.
Contestant = str | type[Bot]


def _named(value: object) -> object:
    if isinstance(value, Bot):
        name = type(value).__name__
        raise InputError(f"a bot plays here in a process of its own, so give {name}, not {name}()")
    if isinstance(value, type) and issubclass(value, Bot):
        return value.command()
    if isinstance(value, list | tuple):
        return [_named(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _named(item) for key, item in value.items()}
    return value


def with_names(options: Mapping[str, object]) -> dict[str, object]:
    """The options, with each class of bots replaced by its command."""
    return {key: _named(value) for key, value in options.items()}
