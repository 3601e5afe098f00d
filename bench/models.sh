#!/usr/bin/env bash
# Counts how often a game against a model, on the built-in engine, ends as the same game against
# the stock AI itself does on Stratagus. Both are at difficulty 4, on the training maps.
# usage: bench/models.sh FOLDER     It needs Stratagus and jq.
set -euo pipefail
jalad=$(realpath "$(dirname "$0")/../build/jalad")
mkdir -p "$1"
cd "$1"

play() {
  "$jalad" tournament --engine "$1" --opponent "$2wc2-land-attack" "$2wc2-air-attack" \
    --map neighbors close-call short-cut back-country marshes lakeland four-hands dry-plain \
    --difficulty 4 --seed 7001 --max-cycles 60000 --out "$1" >/dev/null
}
play builtin model:
play stratagus ""
jq -rs '
  [map(.rows | map(.result == "win")) | transpose[]] as $games
  | def count(f): $games | map(select(f)) | length;
  "Of \($games | length) games, \(count(.[0] == .[1])) are won on both engines or on neither.",
  "\(count(. == [true, false])) are won only against the model, and \(count(. == [false, true])) only on Stratagus."
' builtin/results.json stratagus/results.json
