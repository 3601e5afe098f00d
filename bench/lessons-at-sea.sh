#!/usr/bin/env bash
# Learns one native replay, which has no labels, into a case base of its own, and plays Wargus's maps
# with it. A replay with a landing must win island maps by landing, and one with spells must lead to
# those spells in battle.
# usage: bench/lessons-at-sea.sh FOLDER   It needs Stratagus, jq and zstd.
set -euo pipefail
jalad=$(dirname "$0")/../build/jalad
out=$1
mkdir -p "$out"

# NAME, and then the options of the scripted game.
learn_alone() {
  "$jalad" play --engine stratagus --replay "$out/$1.log" "${@:2}" >/dev/null
  rm -f "$out/$1.db"
  "$jalad" learn "$out/$1.log" --casebase "$out/$1.db" >"$out/$1.txt"
}

# NAME and MAP, and then the other options of the agent's game.
play() {
  local game result
  game="$1 on $(basename "${2%.smp*}")${slots:+ $slots}"
  local trace="$out/$game.jsonl.zst"
  result=$("$jalad" play --engine stratagus --casebase "$out/$1.db" --map "$2" --trace "$trace" \
    --json "${@:3}" | jq -r '"\(.result) at cycle \(.cycles)"')
  echo "$game: $result; $(zstdcat "$trace" | jq -rn '
    [inputs | select(.t == "order" and (.kind == "unload" or .kind == "cast")) | .spell // .kind]
    | group_by(.) | map("\(length) \(.[0])") | join(", ")')"
}

for player in landing-rush navy; do
  learn_alone $player --player $player --map twin-isles --opponent wc2-sea-attack --difficulty 3 --seed 7
  for map in '(4)tournament-islands' '(4)woody-islands' '(4)lake-in-the-middle' '(3)frosty-rescue'; do
    play $player "$JALAD_WARGUS_DATA"/maps/skirmish/*/"$map".smp* --opponent wc2-sea-attack --difficulty 3
  done
done
learn_alone bloodlust --player casters --map long-march --slots 1,0 --opponent wc2-land-attack --seed 7
learn_alone blizzard --player casters --map long-march --opponent wc2-land-attack --seed 7
for map in '(4)just-land' '(4)central-park'; do
  for slots in 0,1 1,0; do
    for lesson in bloodlust blizzard; do
      play $lesson "$map" --slots $slots --opponent wc2-land-attack
    done
  done
done
