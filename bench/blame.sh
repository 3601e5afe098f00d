#!/usr/bin/env bash
# Makes the blame benchmark's four case bases, and runs it on the built-in engine.
# usage: bench/blame.sh FOLDER     It needs Stratagus, to watch a stock AI, and jq and zstd.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
mkdir "$1"
cd "$1"

cp "$root/data/demonstrations/ranged-siege.jsonl.zst" .
"$jalad" record --map two-fords --player knight-rush --opponent idle -o knight-rush.jsonl.zst >/dev/null
zstdcat "$root/data/demonstrations/untidy-rush.jsonl.zst" | jq -c 'del(.goals)' | zstd -qo auto-untidy.jsonl.zst
for ((seed = 1; ; ++seed)); do
  "$jalad" record --engine stratagus --map "(2)the-right-strategy" --player wc2-land-attack \
    --opponent wc2-land-attack --seed $seed -o watched.jsonl.zst >watched.txt
  ! grep -q '^win' watched.txt || break
done
for game in *.jsonl.zst; do "$jalad" learn "$game" --casebase "${game%%.*}.db" >/dev/null; done
"$root/build/bench/jalad_damage" 2 220 damage ranged-siege.db knight-rush.db auto-untidy.db watched.db
