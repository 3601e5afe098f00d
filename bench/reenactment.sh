#!/usr/bin/env bash
# Logs games of sparring players on one Stratagus, and imports them on another. The plan that each
# teaches then plays the log's opponent there, on two maps, as does the plan of the game itself.
# usage: bench/reenactment.sh OTHER-STRATAGUS OTHER-DATA   It needs JALAD_STRATAGUS, and jq.
set -euo pipefail
jalad=$(dirname "$0")/../build/jalad
other=(--stratagus "$1" --wargus-data "$2")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
"$jalad" wargus rules -o "$work/rules.json" "${other[@]}" >/dev/null
other+=(--rules "$work/rules.json")

# What the plan of one trace wins. For an exact one, learning warns that the rules are not its own.
wins() {
  "$jalad" learn "$1" --casebase "$1.db" "${other[@]}" >/dev/null
  "$jalad" tournament --json --engine stratagus --casebase "$1.db" --map "$map" ridge-gap \
    --opponent "$opponent" --games 2 "${other[@]}" 2>/dev/null |
    jq -r '"\([.rows[] | select(.result == "win")] | length) of \(.rows | length)"'
}

while read -r player map opponent; do
  logged=$("$jalad" play --json --engine stratagus --player "$player" --map "$map" \
    --opponent "$opponent" --replay "$work/$player.log" | jq -r .result)
  "$jalad" import "$work/$player.log" -o "$work/$player-exact.jsonl.zst" >/dev/null
  again=$("$jalad" import --json "$work/$player.log" -o "$work/$player.jsonl.zst" "${other[@]}" |
    jq -r '"\(.result), \(.ran) of \(.orders) orders"')
  echo "$player: logged as a $logged; re-enacted as a $again;" \
    "its plan wins $(wins "$work/$player.jsonl.zst"), and the exact one $(wins "$work/$player-exact.jsonl.zst")"
done <<'GAMES'
soldier-rush homestead wc2-land-attack
knight-rush two-fords wc2-land-attack
veterans long-march wc2-land-attack
air rich-glades idle
GAMES
