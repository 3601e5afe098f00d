#!/usr/bin/env bash
# Plays each of Wargus's skirmish maps once on Stratagus, between the first two slots that have a
# worker. The opponent is wc2-sea-attack where water parts them, and otherwise wc2-land-attack. If
# our slot has no hall and cannot pay for one, both get low resources.
# With --water it plays only the maps that water parts, from both slots, at difficulty 3.
# usage: bench/every-map.sh [--water] FOLDER [OPTION OF play]...   It needs Stratagus and jq.
set -euo pipefail
jalad=$(dirname "$0")/../build/jalad
water=
[[ $1 != --water ]] || { water=$1 && shift; }
out=$1
shift
mkdir -p "$out"

# Prints the slots, what parts them, and the resources.
fixture() {
  local slots
  slots=$("$jalad" map --json "$1" 2>/dev/null | jq -r '
    [.units[] | select(.type | IN("unit-peasant", "unit-peon")) | .player | select(. < 8)]
    | unique | "\(.[0]),\(.[1])"')
  "$jalad" map --json --slots "$slots" "$1" 2>/dev/null | jq -r --arg slots "$slots" '
    .slots[0] as $us | (.players[] | select(.slot == $us)) as $stock
    | any(.units[]; .player == $us and (.type | test("-(hall|keep|stronghold|castle|fortress)$"))) as $hall
    | "\($slots) \(.access) \(if $hall or ($stock.gold >= 1200 and $stock.wood >= 800) then "default" else "low" end)"'
}

play() {
  local map=$1 slots=$2 name report
  name=$(basename "${map%.smp*}")
  report=$("$jalad" play --engine stratagus --map "$map" --slots "$slots" --json \
    --trace "$out/$name $slots.jsonl.zst" "${@:3}" 2>/dev/null) || report='{"result": "error"}'
  jq -r --arg game "$name $slots" \
    '[$game, .result, .cycles, .decision_ms.p99] | @tsv' <<<"$report"
}

one_map() {
  local map=$1 slots access resources opponent=wc2-land-attack
  read -r slots access resources < <(fixture "$map")
  [[ $access != water ]] || opponent=wc2-sea-attack
  set -- --opponent "$opponent" --resources "$resources" "${@:2}"
  if [[ -z $water ]]; then
    play "$map" "$slots" "$@"
  elif [[ $access == water ]]; then
    play "$map" "$slots" --difficulty 3 "$@"
    play "$map" "${slots#*,},${slots%,*}" --difficulty 3 "$@"
  fi
}

export -f fixture play one_map
export jalad water out
find "$JALAD_WARGUS_DATA/maps/skirmish" -name '*.smp*' -print0 | sort -z |
  xargs -0 -I MAP -P "$(nproc)" bash -c 'one_map "$@"' _ MAP "$@" | sort >"$out/results.tsv"
awk -F '\t' '
  $2 == "win" { ++won } $2 != "win" { print $1 ": " $2 } $4 > slowest { slowest = $4; at = $1 }
  END { printf "won %d of %d; the highest 99th percentile of a decision was %.2f ms, on %s\n", won, NR, slowest, at }
' "$out/results.tsv"
