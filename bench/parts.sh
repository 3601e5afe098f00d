#!/usr/bin/env bash
# Plays against the stock AIs at difficulty 4 without each part of the agent in turn, and with
# experience from Jalad's own maps. On the built-in engine, it then plays four times as many games
# against their models, and as many fair ones against four strong sparring players.
# usage: bench/parts.sh FOLDER     It needs Stratagus and jq.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
mkdir "$1"
cd "$1"

"$jalad" learn "$root/data/demonstrations" --casebase shown.db >/dev/null
"$jalad" cases import "$root/data/cases.jalad" --casebase experience.db >/dev/null
"$jalad" tournament --engine stratagus --casebase experience.db --learn --seed 100 \
  --map two-fords rich-glades neighbors lakeland --opponent wc2-land-attack wc2-air-attack \
  --difficulty 4 --max-cycles 60000 >experience.txt
cp "$root/bench/parts.json" stratagus.json
jq '.engine = "builtin" | .games = 4 | .opponents |= map("model:" + .)' stratagus.json >builtin.json
jq 'del(.difficulty) | .games = 2 | .opponents = ["soldier-rush", "knight-rush", "horde", "veterans"]' \
  builtin.json >fair.json
for games in stratagus builtin fair; do "$jalad" experiment $games.json --out $games; done
