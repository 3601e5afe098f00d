#!/usr/bin/env bash
# Trains one demonstration with the usual settings, and plays it before and after on Wargus maps,
# which training never sees, against a stock AI and two sparring players.
# usage: bench/training.sh FOLDER DEMONSTRATION GAMES     It needs Stratagus.
set -euo pipefail
jalad=$(realpath "$(dirname "$0")/../build/jalad")
demonstration=$(realpath "$2")
mkdir "$1"
cd "$1"

"$jalad" learn "$demonstration" --casebase before.db >/dev/null
cp before.db after.db
time "$jalad" train --casebase after.db --budget-games "$3" --jobs 2
cat >games.json <<'JSON'
{
  "engine": "stratagus",
  "maps": [
    "(2)the-right-strategy", "(2)timeless-isle", "(2)nordische-seenplatte",
    "(2)zeit-fuer-entscheidungen", "(2)nord-sued-konflikt", "(4)central-park", "(4)just-land",
    "(4)little-island"
  ],
  "opponents": ["wc2-land-attack", "soldier-rush", "knight-rush"],
  "max_cycles": 72000,
  "seed": 10001,
  "configurations": [
    {"name": "before", "casebase": "before.db"},
    {"name": "after", "casebase": "after.db"}
  ]
}
JSON
"$jalad" experiment games.json --out games
