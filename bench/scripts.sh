#!/usr/bin/env bash
# Compiles case bases into AI scripts, and plays each against wc2-land-attack on Stratagus, from both
# slots. It prints the wins, and the soldiers that were trained in all the games.
# usage: bench/scripts.sh FOLDER [EXPERIMENT [BASE...]]     It needs jq and the engine's variables.
# EXPERIMENT gives the maps and the seed [suite.json]. A BASE is "bundled", which is the default, or
# the name of a bundled demonstration. GAMES is the number of seeds [1].
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
experiment=$(realpath "${2:-$root/bench/suite.json}")
bases=("${@:3}")
((${#bases[@]})) || bases=(bundled)
mapfile -t maps < <(jq -r '.maps[]' "$experiment")
seed=$(jq .seed "$experiment")
mkdir -p "$1"
cd "$1"

for base in "${bases[@]}"; do
  cases=()
  if [ "$base" != bundled ]; then
    cases=(--casebase "$base.db")
    "$jalad" learn "$root/data/demonstrations/$base.jsonl.zst" "${cases[@]}" --no-trials >/dev/null
  fi
  "$jalad" cases compile "${cases[@]}" -o "$base.lua" >/dev/null
  "$jalad" tournament --engine stratagus --player "script:$base.lua" --opponent wc2-land-attack \
    --map "${maps[@]}" --seed "$seed" --games "${GAMES:-1}" --json | jq -c '.rows[]' >"$base.jsonl"
  jq -rs --arg base "$base" --slurpfile rules "$root/data/rules.json" -f /dev/stdin "$base.jsonl" <<'JQ'
    ($rules[0].roles | map({key: (.human, .orc), value: .name}) | from_entries) as $role
    | [$rules[0].types[] | select(.weapon and .kind == "unit" and (.harvests | not)) | .name] as $arms
    | [.[].produced // {} | to_entries[] | select(.key | IN($arms[])) | .key = $role[.key]] as $made
    | "\($base): won \(map(select(.result == "win")) | length) of \(length), with "
      + ($made | group_by(.key) | map("\(map(.value) | add) \(.[0].key)") | join(", "))
JQ
done
