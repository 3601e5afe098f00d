"""Learning, tournaments, their tables, and the two examples."""

import re
from pathlib import Path

import jalad
import pytest
import teacher

import analysis

DOCS = Path(__file__).parents[2] / "docs"
PLANS = """
behavior early for win { alive cycle < 300  build hall up to 1  train melee up to 1  attack all }
behavior late for win { alive cycle >= 300  train melee up to 3  attack all }
"""


def blocks(page, heading, language):
    section = (DOCS / page).read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Games that are won and games that are lost, with changes of plan."""
    folder = tmp_path_factory.mktemp("my runs")
    cases = folder / "cases.db"
    (folder / "plans.jalad").write_text(PLANS)
    jalad.run("cases import", folder / "plans.jalad", casebase=cases)
    options = {"casebase": cases, "resources": "high", "config": {"rehearsal": {"enabled": False}}}
    return jalad.tournament("homestead", ["idle", "horde"], out=folder / "run", **options)


def test_a_run_has_its_results_and_tables(run):
    assert set(run.results.result) == {"win", "loss"}
    assert run.win_rate == (run.results.result == "win").mean()
    assert jalad.Run.read(run.folder) == run
    tables = run.tables()
    assert list(tables.games.cycles) == list(run.results.cycles)
    assert len(tables.query("SELECT * FROM games WHERE opponent = ?", ["idle"])) == 2
    assert {"blame", "deaths", "series", "unit_types"} < set(tables)
    assert not hasattr(tables, "gams")
    one = jalad.tables(run.results.trace[0], sample_every=3000)
    assert list(one.units.cycle.unique()[:2]) == [1, 3001]


def test_the_manuals_pandas_and_sql_give_the_same_answers(run):
    found = {"tables": run.tables()}
    for code in blocks("python.md", "Three questions", "python"):
        assert len(code.splitlines()) <= 3
        exec(code, found)
    blame, army, changes = map(
        found["tables"].query, blocks("exports.md", "Three questions", "sql")
    )
    assert len(blame) > 0
    assert found["blame"].to_dict() == pytest.approx(blame.set_index("behavior").blame.to_dict())
    assert (
        found["army"].stack().to_dict() == army.set_index(["cycle", "result"]).army_value.to_dict()
    )
    assert changes.changes.max() > 0
    assert found["changes"].to_dict() == changes.set_index("changes").games.to_dict()


def test_the_analysis_draws_its_picture(run):
    analysis.analyze(run, Path("plots.png"))
    assert Path("plots.png").read_bytes().startswith(b"\x89PNG")


def test_jalad_learns_the_example_bots_strategy(engine):
    report = jalad.play("ridge-gap", "idle", teacher.Teacher, engine=engine, trace="-shown.jsonl")
    assert report["result"] == "win"
    learned = jalad.learn("-shown.jsonl", "my cases.db", no_trials=True)
    assert learned["files"][0]["recognized"] == 0
    assert learned["files"][0]["kept"] > 0.9
    played = jalad.play("two-fords", "idle", casebase="my cases.db", no_rehearsal=True)
    made = played["produced"]
    assert played["result"] == "win"
    assert 1.5 <= made["unit-footman"] / made["unit-archer"] <= 3


def test_seats_and_teams_are_given_as_values():
    with pytest.raises(jalad.InputError, match="all the seats are in one team"):
        jalad.play("homestead", seats={0: "idle", 1: teacher.Teacher}, teams=[[0, 1]])


def test_a_run_without_a_folder_has_no_traces():
    run = jalad.tournament("homestead", "idle", "idle", max_cycles=30)
    assert list(run.results.result) == ["draw", "draw"]
    with pytest.raises(jalad.InputError, match="out=FOLDER"):
        run.tables()


def test_a_missing_program_says_what_to_do(monkeypatch):
    monkeypatch.setenv("JALAD_PROGRAM", "no-such-jalad")
    with pytest.raises(jalad.JaladError, match="JALAD_PROGRAM is 'no-such-jalad'"):
        jalad.run("cases list")


def test_the_manuals_examples_run():
    for heading in ("Stepping a game", "Bots"):
        for code in blocks("python.md", heading, "python"):
            found = {"jalad": jalad, "__name__": "__main__"}
            exec(code, found)
            assert found["report"]["orders"] > 0
