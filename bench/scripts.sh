#!/usr/bin/env bash
# Compiles case bases into AI scripts, and plays each against wc2-land-attack on Stratagus, from both
# slots. It prints the wins, and the soldiers that were trained in all the games.
# usage: bench/scripts.sh FOLDER [EXPERIMENT [BASE...]]     It needs jq and the engine's variables.
# EXPERIMENT gives the maps and the seed [suite.json]. A BASE is "bundled", which is the default, or
# the name of a bundled demonstration.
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

# A game that fails is printed as an error, and is not won.
play() {
  "$jalad" play --engine stratagus --player "script:$1.lua" --opponent wc2-land-attack --map "$2" \
    --slots "$3" --seed "$seed" --json | jq -c --arg map "$2" --arg slots "$3" '. + {$map, $slots}'
}
export -f play
export jalad seed

for base in "${bases[@]}"; do
  cases=()
  if [ "$base" != bundled ]; then
    cases=(--casebase "$base.db")
    "$jalad" learn "$root/data/demonstrations/$base.jsonl.zst" "${cases[@]}" --no-trials >/dev/null
  fi
  "$jalad" cases compile "${cases[@]}" -o "$base.lua" >/dev/null
  for map in "${maps[@]}"; do printf '%s\0' "$map" 0,1 "$map" 1,0; done |
    xargs -0 -n 2 -P "$(nproc)" bash -c 'play "$@"' - "$base" >"$base.jsonl"
  jq -rs --arg base "$base" --slurpfile rules "$root/data/rules.json" -f /dev/stdin "$base.jsonl" <<'JQ'
    ($rules[0].roles | map({key: (.human, .orc), value: .name}) | from_entries) as $role
    | [$rules[0].types[] | select(.weapon and .kind == "unit" and (.harvests | not)) | .name] as $arms
    | [.[].produced // {} | to_entries[] | select(.key | IN($arms[])) | .key = $role[.key]] as $made
    | "\($base): won \(map(select(.result == "win")) | length) of \(length), with "
      + ($made | group_by(.key) | map("\(map(.value) | add) \(.[0].key)") | join(", "))
JQ
done
