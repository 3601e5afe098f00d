"""Play, teach and analyze Wargus with Jalad. Its docs/python.md is the manual."""

from .bot import Bot
from .commands import Run, learn, play, tournament
from .game import CALLER, Game
from .orders import Order, order
from .program import GameError, InputError, JaladError, run
from .rules import Resources, Rules, UnitType
from .sites import site_for
from .state import Player, Refusal, State, Tile, Unit, distance
from .tabular import Tables, tables

__all__ = [
    "CALLER",
    "Bot",
    "Game",
    "GameError",
    "InputError",
    "JaladError",
    "Order",
    "Player",
    "Refusal",
    "Resources",
    "Rules",
    "Run",
    "State",
    "Tables",
    "Tile",
    "Unit",
    "UnitType",
    "distance",
    "learn",
    "order",
    "play",
    "run",
    "site_for",
    "tables",
    "tournament",
]
