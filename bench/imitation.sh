#!/usr/bin/env bash
# Plays the games of bench/imitation.txt. For each it prints whether the strategy was imitated, and which
# demonstration the game is most like. Games on Stratagus are left out unless JALAD_STRATAGUS is set.
# usage: bench/imitation.sh FOLDER DEMONSTRATIONS MAPS [PATTERN]
set -euo pipefail
root=$(dirname "$0")/..
export jalad=$root/build/jalad helper=$root/build/bench/jalad_imitation out=$1 maps=$3
mkdir -p "$out/shown"
cp --no-preserve=mode "$2"/*.jsonl.zst "$out/shown"
"$helper" record "$out/shown" "${SEED:-3}"

play() {
  local names engine map slots opponent game result shown closest
  read -r names engine map slots opponent <<<"$1"
  game="$out/$names-$engine-${map#\*}-${slots/,/}-$opponent"
  [[ $map != \** ]] || map=$(find "$maps" -name "${map#\*}.smp*")
  rm -f "$game.db"
  for shown in ${names//,/ }; do
    "$jalad" learn "$out/shown/$shown.jsonl.zst" --no-trials --casebase "$game.db" >/dev/null
  done
  result=$("$jalad" play --casebase "$game.db" --engine "$engine" --map "$map" --slots "$slots" \
    --opponent "$opponent" --max-cycles 60000 --trace "$game.jsonl.zst" --json | jq -r .result)
  closest=$(for shown in "$out"/shown/*; do
    echo "$("$jalad" likeness "$shown" "$game.jsonl.zst" --json | jq '.likeness * 1000 | round') $(basename "$shown" .jsonl.zst)"
  done | sort -rn | sed -n '1s/.* //p')
  printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$names" "$engine" "$(basename "${map%.smp*}")" "$opponent" "$result" \
    "$closest" "$("$helper" judge "${names%%,*}" "$game.jsonl.zst")"
}
export -f play

grep -v '^#' "${GAMES:-$root/bench/imitation.txt}" | grep -E "${4:-.}" |
  if [[ -n ${JALAD_STRATAGUS:-} ]]; then cat; else grep -v ' stratagus '; fi |
  parallel --timeout 300 --keep-order --halt now,fail=1 play | tee "$out/games.tsv"
awk -F '\t' '{ imitated += $7 == "yes"; right += index("," $1 ",", "," $6 ",") > 0 }
  END { print imitated " of " NR " games imitate, and " right " are most like their own demonstration" }' "$out/games.tsv"
