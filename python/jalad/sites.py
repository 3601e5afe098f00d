"""Finding room for a building."""

from collections import deque
from collections.abc import Iterator

from .state import State, Tile, Unit

WALKABLE = ".,"
# Tiles round a mine that are left free for those who carry its gold.
ROOM_FOR_MINERS = 3


def _square(corner: Tile | Unit, size: int, margin: int = 0) -> Iterator[tuple[int, int]]:
    span = range(-margin, size + margin)
    return ((corner.x + dx, corner.y + dy) for dy in span for dx in span)


def site_for(state: State, what: str, near: Tile | Unit) -> Tile | None:
    """The nearest corner for a building on land, among those that can be walked to from `near`.

    It leaves a way round the building, and room round each mine.
    """
    building = state.type(what)
    gaps = {rule["name"]: rule["amount"] for rule in building.data.get("keeps_from", ())}
    taken: set[tuple[int, int]] = set()
    for unit in state.units.values():
        kind = state.type(unit)
        if kind.kind == "building":
            usual = ROOM_FOR_MINERS if "gives" in kind.data else 1
            taken.update(_square(unit, kind.size, gaps.get(unit.type, usual)))

    def ground(x: int, y: int) -> str:
        return state.rows[y][x] if 0 <= y < len(state.rows) and 0 <= x < len(state.rows[y]) else "X"

    waiting = deque([Tile(near.x, near.y)])
    seen = set(waiting)
    while waiting:
        corner = waiting.popleft()
        if all(
            ground(*tile) == "." and tile not in taken for tile in _square(corner, building.size)
        ) and all(ground(*tile) in WALKABLE for tile in _square(corner, building.size, 1)):
            return corner
        for tile in map(Tile._make, _square(corner, 1, 1)):
            if tile not in seen and ground(*tile) in WALKABLE:
                seen.add(tile)
                waiting.append(tile)
    return None
