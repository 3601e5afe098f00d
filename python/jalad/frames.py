"""Turns the lines that an outside player is sent into states."""

from dataclasses import replace

from .program import JaladError, Json
from .rules import Resources, Rules
from .state import Player, Refusal, State, Tile, Unit

PROTOCOL = 1


def before_the_game(start: Json) -> State:
    """The empty state that the first frame fills."""
    if start["version"] > PROTOCOL:
        raise JaladError("this jalad program needs a newer version of the Python package")
    starts = tuple(Tile(**tile) for tile in start.get("starts", ()))
    return State(start["slot"], start["seed"], starts, Rules(start["rules"]))


def _player(record: Json) -> Player:
    fields: Json = {
        key: tuple(value) if isinstance(value, list) else value
        for key, value in record.items()
        if key in Player._fields
    }
    fields["stock"] = Resources(**record["stock"])
    return Player(**fields)


def _unit(changes: Json, before: Unit | None) -> Unit:
    fields = {key: value for key, value in changes.items() if key in Unit._fields}
    if fields.get("target"):
        fields["target"] = Tile(**fields["target"])
    if "charms" in fields:
        fields["charms"] = frozenset(name for name, on in fields["charms"].items() if on)
    return before._replace(**fields) if before else Unit(**fields)


def after(state: State, frame: Json) -> State:
    """A frame has only what has changed, and leaves out the zeros of a new unit."""
    rows = tuple(frame.get("rows", state.rows))
    for x, y, letter in frame.get("ground", ()):
        rows = (*rows[:y], rows[y][:x] + letter + rows[y][x + 1 :], *rows[y + 1 :])
    players = {record["slot"]: _player(record) for record in frame.get("players", ())}
    units = {} if "rows" in frame else dict(state.units)
    for gone in frame.get("gone", ()):
        del units[gone]
    for changes in frame.get("units", ()):
        units[changes["id"]] = _unit(changes, units.get(changes["id"]))
    return replace(
        state,
        cycle=frame["cycle"],
        rows=rows,
        players={**state.players, **players},
        units=units,
        refused=tuple(
            Refusal(one["index"], one, one["refused"]) for one in frame.get("refused", ())
        ),
    )
