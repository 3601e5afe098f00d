"""Plays a tournament, answers three questions about it, and plots the answers.

    python3 analysis.py FOLDER    # writes FOLDER/analysis.png

If FOLDER is that of a finished run with its traces, it takes those games.
"""

import sys
from pathlib import Path

import jalad
from matplotlib.figure import Figure

CYCLES_A_MINUTE = 1800


def analyze(run: jalad.Run, picture: Path) -> None:
    tables = run.tables()
    games = tables.games[["game", "slot", "result"]]
    figure = Figure(figsize=(15, 4.5), layout="constrained")
    figure.suptitle(f"{len(games)} games, of which {run.win_rate:.0%} were won")
    left, middle, right = figure.subplots(1, 3)

    losses = tables.blame.merge(games).query("result == 'loss'")
    blame = losses.groupby("behavior").game_share.sum().sort_values().tail(8)
    left.barh(blame.index, blame)
    left.set(title="Which behavior is most to blame in losses?", xlabel="games' worth of blame")

    army = tables.series.merge(games).pivot_table("army_value", index="cycle", columns="result")
    army.set_index(army.index / CYCLES_A_MINUTE).plot(ax=middle)
    middle.set(title="How does army value run?", xlabel="minutes", ylabel="mean gold and wood")

    changes = tables.plan_changes.groupby("game").size().reindex(games.game, fill_value=0)
    changes.value_counts().sort_index().plot.bar(ax=right, rot=0)
    right.set(title="How often did the strategy change?", xlabel="changes", ylabel="games")

    figure.savefig(picture)
    print(f"Wrote {picture}")


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "analysis")
    if not (folder / "results.json").exists():
        maps, opponents = ["homestead", "two-fords"], ["jalad", "veterans"]
        jalad.tournament(maps, opponents, games=2, out=folder)
    analyze(jalad.Run.read(folder), folder / "analysis.png")
