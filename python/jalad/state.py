"""One moment of a game, as one player sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from .program import Json
from .rules import Resources, Rules, UnitType

NEUTRAL = 15


class Tile(NamedTuple):
    x: int
    y: int


class Unit(NamedTuple):
    """A unit or building. Its x and y are those of its top left tile."""

    id: int
    type: str
    owner: int = NEUTRAL
    x: int = 0
    y: int = 0
    hp: int = 0
    activity: str = "idle"
    progress: int = 0
    target: Tile | None = None
    cargo: str | None = None
    amount: int = 0
    mana: int = 0
    charms: frozenset[str] = frozenset()

    @property
    def tile(self) -> Tile:
        return Tile(self.x, self.y)

    @property
    def idle(self) -> bool:
        return self.activity == "idle"

    @property
    def complete(self) -> bool:
        return self.activity != "constructing"


class Player(NamedTuple):
    """`supply` and `demand` are of food. Under fog, only our own player's numbers are known."""

    slot: int
    race: str = "human"
    stock: Resources = Resources()
    supply: int = 0
    demand: int = 0
    researched: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    allies: tuple[int, ...] = ()
    at_peace: tuple[int, ...] = ()

    def fights(self, slot: int) -> bool:
        return slot not in (self.slot, NEUTRAL, *self.allies, *self.at_peace)


class Refusal(NamedTuple):
    """An order that was not carried out, with its `position` in the last beat's orders, from 0."""

    position: int
    order: Json
    reason: str


def distance(one: Tile | Unit, other: Tile | Unit) -> int:
    """In steps, which can be diagonal, and with nothing in the way."""
    return max(abs(one.x - other.x), abs(one.y - other.y))


@dataclass(frozen=True)
class State:
    """A state never changes, so it can be kept. `rows[y][x]` is a terrain letter, as in a trace.

    Where a method takes `what`, that is a role, a type, "unit" or "building".
    """

    slot: int
    seed: int
    starts: tuple[Tile, ...]
    rules: Rules = field(repr=False, compare=False)
    cycle: int = 0
    rows: tuple[str, ...] = field(default=(), repr=False)
    players: Mapping[int, Player] = field(default_factory=dict, repr=False)
    units: Mapping[int, Unit] = field(default_factory=dict, repr=False)
    refused: tuple[Refusal, ...] = ()

    @property
    def me(self) -> Player:
        return self.players[self.slot]

    def type(self, of: str | Unit) -> UnitType:
        """A unit's type, or the one that a name or a role means for our race."""
        if isinstance(of, Unit):
            return self.rules.types[of.type]
        self.rules.check(of)
        return self.rules.types[self.rules.resolve(of, self.me.race)]

    def _of(self, owners: Iterable[int], what: str | None) -> list[Unit]:
        slots = set(owners)
        units = [unit for unit in self.units.values() if unit.owner in slots]
        if what is None:
            return units
        self.rules.check(what)
        return [unit for unit in units if self.rules.is_a(unit.type, what)]

    def own(self, what: str | None = None) -> list[Unit]:
        """Our units and buildings, finished or not."""
        return self._of([self.slot], what)

    def enemies(self, what: str | None = None) -> list[Unit]:
        """Those that are in sight."""
        return self._of(filter(self.me.fights, self.players), what)

    def mines(self) -> list[Unit]:
        return [unit for unit in self.units.values() if self.type(unit).data.get("gives") == "gold"]

    def can_pay(self, what: str) -> bool:
        """Whether we have its price, and for a unit the food."""
        wanted = self.type(what)
        food = wanted.data["demand"]
        fed = food == 0 or self.me.demand + food <= self.me.supply
        return fed and self.me.stock.covers(wanted.cost)

    def inside(self, worker: Unit) -> bool:
        """Whether it is in a mine or another building, where it takes no orders."""
        return any(
            kind.kind == "building"
            and 0 <= worker.x - unit.x < kind.size
            and 0 <= worker.y - unit.y < kind.size
            for unit in self.units.values()
            for kind in [self.type(unit)]
        )

    def nearest_ground(self, letter: str, near: Tile | Unit) -> Tile | None:
        """The nearest tile with a terrain letter, such as "T" for forest."""
        tiles = (
            Tile(x, y)
            for y, row in enumerate(self.rows)
            for x in (row.rfind(letter, 0, near.x), row.find(letter, near.x))
            if x >= 0
        )
        return min(tiles, key=partial(distance, near), default=None)
