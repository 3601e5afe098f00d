#!/usr/bin/env bash
# Compares how Jalad reads maps with what Stratagus reports at the first beat: the terrain, the
# stocks, and each unit's type, owner, place, health and contents. Each two slots of a map play.
# usage: bench/maps.sh MAP...   It needs Stratagus and jq.
set -euo pipefail
jalad=$(dirname "$0")/../build/jalad
rules=$(dirname "$0")/../data/rules.json
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Of what has no hit points, such as a circle of power, the bridge reports only oil patches.
unseen=$(jq -c '[.types[] | select(.hit_points == 0 and .gives == null) | .name]' "$rules")

first_beat() {
  "$jalad" play --engine "$1" --map "$map" --slots "$slots" --player idle --opponent idle \
    --max-cycles 1 --trace "$work/$1.jsonl" >/dev/null 2>"$work/$1.error" || return
  jq -c 'select(.t == "frame")' "$work/$1.jsonl" | head -1 | jq -c --argjson unseen "$unseen" '
    .rows[], (.players[] | [.slot, .race, .stock]),
    ([.units[] | select(.type | IN($unseen[]) | not)
      | [.type, .owner // 15, .x // 0, .y // 0, ([.hp // 0, 1] | max), .amount // 0]] | sort[])'
}

same=0 different=0 unplayed=0
for map in "$@"; do
  verdict=same
  "$jalad" map --json "$map" >"$work/map.json" 2>"$work/builtin.error" || echo '{}' >"$work/map.json"
  pairs=$(jq -r '[.players[]?.slot | select(. < 8)] as $all | if ($all | length) < 2 then "0,1" else
    range(0; $all | length; 2) | "\($all[.]),\($all[. + 1] // $all[0])" end' "$work/map.json")
  for slots in $pairs; do
    if ! first_beat stratagus >"$work/theirs"; then
      verdict=unplayed
    elif ! first_beat builtin >"$work/ours" || ! diff "$work/ours" "$work/theirs" >"$work/diff"; then
      verdict=different
    fi
    [[ $verdict == same ]] || break
  done
  case $verdict in
    same) ((++same)) ;;
    unplayed) ((++unplayed)) && echo "$map: not played on Stratagus: $(head -1 "$work/stratagus.error")" ;;
    different) ((++different)) && echo "$map, slots $slots:" && head -8 "$work/builtin.error" "$work/diff" ;;
  esac
done
echo "$same the same, $different different, and $unplayed that Stratagus does not play"
((different == 0))
