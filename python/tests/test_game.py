"""Stepping a game, and bots."""

import subprocess
import sys
from pathlib import Path

import jalad
import numpy
import pytest
from jalad import Game, order
from teacher import Teacher


def test_a_game_is_stepped_to_its_time_limit(engine):
    with Game("homestead", "idle", engine=engine, max_cycles=600) as game:
        first, start = game.reset()
        assert (start["slot"], first.cycle) == (0, 1)
        (worker,) = first.own("worker")
        site = jalad.site_for(first, "hall", worker)
        orders = [
            order("train", worker, "melee"),
            order("build", numpy.int64(worker.id), "hall", tile=site),
        ]
        state, reward, terminated, truncated, info = game.step(orders)
        assert (state.cycle, reward, terminated, truncated) == (16, 0, False, False)
        (refusal,) = info["refused"]
        assert refusal.position == 0
        assert refusal.reason == "unit-peasant cannot train unit-footman now"
        while not truncated:
            state, reward, terminated, truncated, info = game.step([])
        assert (reward, terminated, info["report"]["orders"]) == (0, False, 1)
        assert [hall.tile for hall in state.own("hall")] == [site]
        assert first.own("hall") == []
        with pytest.raises(jalad.JaladError, match="call reset"):
            game.step([])


def test_the_reward_is_that_of_our_own_seat():
    with Game("homestead", seats={0: "soldier-rush", 1: jalad.CALLER}) as game:
        state, _ = game.reset()
        terminated = False
        while not terminated:
            state, reward, terminated, truncated, info = game.step()
    assert (reward, truncated, info["result"], info["report"]["result"]) == (
        -1,
        False,
        "loss",
        "win",
    )
    assert state.own() == []


def test_a_bot_in_this_process_takes_the_callers_seat():
    seats = {1: jalad.CALLER, 0: "idle"}
    report = jalad.play("homestead", player=Teacher(), seats=seats, max_cycles=2000)
    assert report["produced"] == {"unit-great-hall": 1}
    with pytest.raises(jalad.InputError, match="jalad.CALLER"):
        jalad.play("homestead", player=Teacher(), seats={0: "idle", 1: "idle"})


def test_each_reset_takes_the_next_seed_and_abandons_the_last_game(capfd):
    with Game("homestead", "idle") as game:
        assert game.reset(seed=7, options={"trace": "left.jsonl"})[0].seed == 7
        game.step()
        assert game.reset()[0].seed == 8
    assert jalad.run("trace", "left.jsonl")["ending"]["abandoned"]
    assert capfd.readouterr().err == ""


def test_mistakes_are_exceptions_that_name_their_cause():
    with pytest.raises(jalad.InputError, match="did you mean 'homestead'"):
        Game("homested", "idle").reset()
    with pytest.raises(jalad.InputError, match="--fogg"):
        Game("homestead", "idle", fogg=True).reset()
    with Game("homestead", "idle") as game:
        state, _ = game.reset()
        with pytest.raises(ValueError, match="unknown role or type 'workers'"):
            state.own("workers")
        with pytest.raises(TypeError, match="a list of orders"):
            game.step(order("stop", 5))
        with pytest.raises(jalad.GameError, match="did you mean 'army'"):
            game.step([order("stop", 5, goals="armi(3)")])
    with Game("homestead", "exec:exit 1") as game, pytest.raises(jalad.GameError, match="slot 1"):
        game.reset()
        game.step()


def test_a_keep_is_a_hall_and_a_role_goes_by_our_race():
    with Game("homestead", "idle", slots=(1, 0)) as game:
        state, _ = game.reset()
    assert state.type("melee").name == "unit-grunt"
    assert state.type("hall").cost == (1200, 800, 0)
    assert state.rules.is_a("unit-castle", "hall")
    assert not state.rules.is_a("unit-town-hall", "keep")
    assert state.can_pay("hall")
    assert not state.can_pay("worker"), "there is no food yet"


class Talker(Teacher):
    def act(self, state):
        print("thinking")
        return super().act(state)

    def end(self, state, result):
        Path("ended").write_text(f"{result} at {state.cycle}")


def test_a_bot_plays_alike_in_this_process_and_in_its_own_and_can_print(capfd):
    hashes = set()
    for player in (Talker(), Talker):
        hashes.add(jalad.play("homestead", "idle", player, max_cycles=3000)["state_hash"])
        assert Path("ended").read_text() == "draw at 3001"
        Path("ended").unlink()
    assert len(hashes) == 1
    assert "thinking" in capfd.readouterr().err


def test_a_bot_that_cannot_have_a_process_is_refused():
    class Local(Teacher):
        pass

    with pytest.raises(jalad.InputError, match="top level"):
        jalad.tournament("homestead", "idle", Local)
    with pytest.raises(jalad.InputError, match=r"give Teacher, not Teacher\(\)"):
        jalad.tournament("homestead", "idle", Teacher())


def test_a_script_that_plays_as_it_is_imported_does_not_multiply():
    Path("my bot.py").write_text(
        "import jalad\n"
        "class Idle(jalad.Bot):\n"
        "    def act(self, state): pass\n"
        "jalad.play('homestead', 'idle', Idle, max_cycles=30)\n"
    )
    done = subprocess.run(
        [sys.executable, "my bot.py"], capture_output=True, text=True, timeout=60, check=False
    )
    assert "GameError" in done.stderr
    assert "if __name__" in done.stderr
