"""What units, buildings and upgrades cost and do."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .program import Json


class Resources(NamedTuple):
    gold: int = 0
    wood: int = 0
    oil: int = 0

    def covers(self, cost: "Resources") -> bool:
        return all(have >= need for have, need in zip(self, cost, strict=True))


@dataclass(frozen=True)
class UnitType:
    """A unit, building or upgrade. `data` has all that the rules say of it."""

    name: str
    role: str | None
    kind: str
    cost: Resources
    size: int
    data: Json = field(repr=False, compare=False)


class Rules:
    """The `types` by name. A role, such as "worker", stands for one type of each race."""

    def __init__(self, data: Json) -> None:
        self.data = data
        self._roles = {role["name"]: role for role in data["roles"]}
        roles = {
            role.get(race): role["name"] for role in data["roles"] for race in ("human", "orc")
        }
        self.types = {
            one["name"]: UnitType(
                one["name"],
                roles.get(one["name"]),
                one["kind"],
                Resources(**one["cost"]),
                one["size"],
                one,
            )
            for one in data["types"]
        }
        self._kinds = {name: frozenset(self._names_for(name)) for name in self.types}

    def _names_for(self, name: str) -> set[str | None]:
        one = self.types[name]
        names = {name, one.role, one.kind}
        if one.data.get("made_with") == "upgrade":
            names |= self._names_for(one.data["makers"][0])
        return names

    def resolve(self, name: str, race: str) -> str:
        """The type that has a role for a race. Any other name is given back as it is."""
        return str(self._roles.get(name, {}).get(race, name))

    def is_a(self, type_name: str, what: str) -> bool:
        """`what` is a type, a role, "unit" or "building". A keep is a "hall" too."""
        return what in self._kinds[type_name]

    def check(self, what: str) -> None:
        """Raises ValueError unless is_a() knows it."""
        if what not in self._roles and what not in self.types and what not in ("unit", "building"):
            raise ValueError(f"unknown role or type {what!r}; the roles are {list(self._roles)}")
