"""What an outside player is sent, held against the schema, the trace and the manual."""

import json
import random
import re
import shlex
import sys
import typing
from pathlib import Path

import jalad
import jsonschema
import pytest
from jalad import frames, orders
from teacher import Teacher

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = json.loads((DOCS / "outside.schema.json").read_text())
TRACE_SCHEMA = json.loads((DOCS / "trace.schema.json").read_text())


def lines_of(file):
    return [json.loads(line) for line in Path(file).read_text().splitlines()]


class Keeper(Teacher):
    def start(self, state):
        super().start(state)
        self.states = []

    def act(self, state):
        self.states.append(state)
        return super().act(state)


def test_the_schemas_agree_with_each_other_and_the_package():
    ours, theirs = SCHEMA["definitions"], TRACE_SCHEMA["definitions"]
    for name in ("tile", "player", "unit"):
        assert ours[name] == theirs[name]
    index = {"index": {"type": "integer"}}
    assert ours["order"]["properties"] == {**theirs["order"]["properties"], **index}
    assert ours["order"]["properties"]["kind"]["enum"] == list(typing.get_args(orders.Kind))
    assert list(ours["unit"]["properties"]) == list(jalad.Unit._fields)


class Clumsy(Teacher):
    def act(self, state):
        return [*super().act(state), jalad.order("stop", 999)]


def test_every_line_fits_the_schema(engine):
    command = f"exec:tee sent | {Clumsy.command().removeprefix('exec:')} | tee answered"
    jalad.play("homestead", "idle", command, engine=engine, fog=True, max_cycles=2500)
    sent, answered = lines_of("sent"), lines_of("answered")
    assert [line["t"] for line in sent] == ["start", *["frame"] * len(answered), "end"]
    assert sent[2]["refused"][0]["index"] == 1
    validator = jsonschema.Draft4Validator(SCHEMA)
    for line in sent + answered:
        validator.validate(line)
    for line in ({"orders": [{"kind": "dance"}]}, {"orders": [{}]}, {"t": "start"}, {}):
        assert not validator.is_valid(line)


@pytest.mark.parametrize("fog", [False, True])
def test_a_state_has_what_the_trace_says_that_the_slot_saw(engine, fog):
    bot = Keeper()
    options = {"engine": engine, "fog": fog, "max_cycles": 12000, "trace": "t.jsonl"}
    jalad.play("homestead", "soldier-rush", bot, resources="high", **options)
    truth, sees, sightings = bot.states[0], set(), 0
    recorded = [line for line in lines_of("t.jsonl") if line["t"] == "frame"]
    for state, line in zip(bot.states, recorded[:-1], strict=True):
        truth = frames.after(truth, line)
        assert (state.cycle, state.me, state.own()) == (truth.cycle, truth.me, truth.own())
        if not fog:
            assert state == truth
            continue
        sees = next((set(one["sees"]) for one in line.get("sight", ()) if one["slot"] == 0), sees)
        assert {unit.id for unit in state.enemies()} == sees & {one.id for one in truth.enemies()}
        assert state.players[1].stock == (0, 0, 0)
        assert len(state.mines()) == len(truth.mines())
        sightings += len(state.enemies())
    assert not fog or sightings > 0
    assert bot.states[0].rows != bot.states[-1].rows


class Monkey(jalad.Bot):
    """Gives orders that are well formed, with any fields whatever."""

    def start(self, state):
        self.dice = random.Random(state.seed)

    def act(self, state):
        choice = self.dice.choice
        spells = [spell["name"] for spell in state.rules.data["spells"]]
        for _ in range(40):
            actor = choice(state.own())
            makes = [
                name
                for name, one in state.rules.types.items()
                if actor.type in one.data.get("makers", ())
            ]
            yield jalad.order(
                choice(typing.get_args(orders.Kind)),
                [actor, choice([-1, *state.units])],
                choice([None, "hall", *makes]),
                tile=choice([None, (-1, 2**31 - 1), choice(state.own()).tile, (12, 22), (33, 9)]),
                target=choice([None, choice([-1, *state.units])]),
                spell=choice([None, '") os.exit(1) --\n', *spells]),
                on=choice([True, False]),
                queued=choice([True, False]),
            )


def crowded_map():
    """twin-isles, with most of what a player can have."""
    with jalad.Game("twin-isles", "idle") as game:
        resolve = game.reset()[0].rules.resolve
    rows = {
        (8, 4, 5): "castle barracks temple academy",
        (8, 14, 4): "mill smithy tower farm stables",
        (8, 11, 1): "worker worker worker melee ranged siege caster elite-cavalry sapper",
        (34, 2, 3): "tanker transport",
        (34, 12, 3): "transport destroyer submarine flyer scout",
    }
    maps = DOCS.parent / "data/maps"
    Path("crowd.smp").write_text((maps / "twin-isles.smp").read_text())
    Path("crowd.sms").write_text(
        (maps / "twin-isles.sms").read_text()
        + "".join(
            f'CreateUnit("{resolve(role, "human")}", 0, {{{x + step * i}, {y}}})\n'
            for (x, y, step), roles in rows.items()
            for i, role in enumerate(roles.split())
        )
    )
    return "crowd.smp"


def test_no_order_breaks_a_game_or_its_trace(engine):
    options = {"engine": engine, "resources": "quick", "max_cycles": 6000, "trace": "t.jsonl"}
    report = jalad.play(crowded_map(), "idle", Monkey(), **options)
    assert min(report["orders"], report["refused"]) > 1000
    assert len(jalad.run("trace", "t.jsonl")["orders"]) == report["orders"] + report["refused"]


def test_the_manuals_player_works_without_the_package():
    Path("miner.py").write_text(
        re.findall(r"```python\n(.*?)```", (DOCS / "outside.md").read_text(), re.DOTALL)[0]
    )
    report = jalad.play(
        "homestead", "idle", f"exec:{shlex.quote(sys.executable)} miner.py", max_cycles=900
    )
    assert report["orders"] > 0
