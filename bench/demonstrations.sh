#!/usr/bin/env bash
# Measures how the win rate grows with the number of bundled demonstrations, and plots it. The games
# are on the built-in engine, on Wargus maps that no demonstration shows: by name, the first eight
# for five or more players in which slots 0 and 1 can walk to each other.
# usage: bench/demonstrations.sh FOLDER     It needs jq, gnuplot and JALAD_WARGUS_DATA.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
mkdir "$1"
cd "$1"

maps=("(5)speed-is-the-key" "(6)all-against-the-floods" "(6)can-you-swim" "(6)many-ways-to-rome"
  "(7)many-frontiers" "(8)death-in-the-rocks" "(8)farscape2006" "(8)farscape2008")
# The one that shows only scouting has no plan, and adds nothing without fog.
shopt -s extglob
shown=("$root"/data/demonstrations/!(scouting).jsonl.zst)
all=${#shown[@]}
twice=("${shown[@]}" "${shown[@]}")

# Plays so many seeds with so many demonstrations, taken in turn from the first that is given.
measure() {
  local seeds=$1 count=$2 first=$3 name
  name=$count-from-$(basename "${shown[first]}" .jsonl.zst)
  "$jalad" learn "${twice[@]:first:count}" --casebase "$name.db" >/dev/null
  "$jalad" tournament --casebase "$name.db" --map "${maps[@]}" --games "$seeds" --seed 8001 \
    --opponent soldier-rush knight-rush horde veterans --json 2>/dev/null >"$name.json"
  jq -r "\"$count \(.wins) \(.games) $name\"" "$name.json"
}

{
  echo "demonstrations wins games cases"
  measure 2 "$all" 0
  for first in "${!shown[@]}"; do measure 2 1 "$first"; done
  for count in 2 4 6; do
    for first in 0 3 6; do measure 1 $count $first; done
  done
} | tee curve.txt

gnuplot <<'PLOT'
set terminal svg size 640,360 font "sans-serif,13" background "white"
set output "demonstrations.svg"
set xlabel "demonstrations"
set ylabel "wins on unseen maps (%)"
set xrange [0.5:*]
set yrange [0:102]
set xtics 1
set grid
set key bottom right
plot "curve.txt" skip 1 using 1:(100 * $2 / $3) with points pointtype 7 linecolor "#b0c4de" \
       title "each case base", \
     "" skip 1 using 1:(100 * $2 / $3) smooth unique with linespoints \
       linewidth 3 pointtype 7 linecolor "#1f4e9a" title "mean"
PLOT
