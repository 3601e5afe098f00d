"""Orders, and the line that answers a frame with them."""

import json
import operator
from collections.abc import Iterable
from typing import Literal

from .program import Json
from .state import State, Tile, Unit

# In the trace's format, except that the product can be a role.
Order = Json

Kind = Literal[
    "stop",
    "stand_ground",
    "move",
    "follow",
    "defend",
    "patrol",
    "explore",
    "attack",
    "attack_ground",
    "harvest",
    "return_goods",
    "repair",
    "auto_repair",
    "build",
    "train",
    "upgrade",
    "research",
    "cancel_build",
    "cancel_train",
    "cancel_upgrade",
    "cancel_research",
    "board",
    "unload",
    "cast",
    "auto_cast",
]


def _id(unit: Unit | int) -> int:
    return unit.id if isinstance(unit, Unit) else unit


def order(
    kind: Kind,
    actors: Unit | int | Iterable[Unit | int],
    product: str | None = None,
    *,
    tile: tuple[int, int] | None = None,
    target: Unit | int | None = None,
    spell: str | None = None,
    on: bool = True,
    queued: bool = False,
    goals: str | Iterable[str] = (),
) -> Order:
    """An order to one or more units. `goals` are those that it serves, the broadest first.

    order("train", hall, "worker", goals="economy(12)")
    order("build", worker, "barracks", tile=(9, 4), goals=["army(10)", "have(1, barracks)"])
    order("attack", soldiers, tile=enemy.tile)
    """
    group = [actors] if isinstance(actors, Unit) or not isinstance(actors, Iterable) else actors
    fields = {
        "kind": kind,
        "actors": [_id(actor) for actor in group],
        "product": product,
        "tile": None if tile is None else Tile(*tile)._asdict(),
        "target": None if target is None else _id(target),
        "spell": spell,
        "on": None if on else False,
        "queued": queued or None,
        "goals": [goals] if isinstance(goals, str) else list(goals) or None,
    }
    return {key: value for key, value in fields.items() if value is not None}


def answer(orders: Iterable[Order] | None, state: State) -> bytes:
    if isinstance(orders, dict):
        raise TypeError("give a list of orders, even if there is only one")
    named = [
        {**one, "product": state.rules.resolve(one["product"], state.me.race)}
        if one.get("product")
        else one
        for one in orders or ()
    ]
    # NumPy's integers have __index__.
    return json.dumps({"orders": named}, default=operator.index).encode() + b"\n"
