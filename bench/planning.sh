#!/usr/bin/env bash
# Plots, against the work allowed a beat, the time to five knights and the share of games won.
# usage: bench/planning.sh FOLDER     It needs Stratagus, jq and gnuplot.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
mkdir "$1"
cd "$1"

# The benchmark maps that have the oil for knights.
maps=("(2)the-right-strategy" "(2)timeless-isle" "(2)nordische-seenplatte" "(2)zeit-fuer-entscheidungen"
  "(2)nord-sued-konflikt" "(4)central-park" "(4)little-island")
budgets=(0 1 3 10 30 100 300)
for think in off "${budgets[@]:1}"; do
  "$root/build/bench/jalad_planning" stratagus "have(5, cavalry)" "$think" "${maps[@]}"
done | tee times.txt

cat >bare.jalad <<'CASES'
behavior bare for win {
  parallel {
    maintain have(24, melee)
    repeat until enemies(all) == 0 { attack all with 12 army reinforce 4 }
  }
}
CASES
"$jalad" cases import bare.jalad --casebase bare.db >/dev/null
win_rate() {
  "$jalad" tournament --map forest-wall ridge-gap homestead two-fords rich-glades long-march \
    --opponent soldier-rush knight-rush balanced tower-defense --games 2 --seed 8001 --max-cycles 60000 \
    --no-rehearsal --json "$@" 2>/dev/null | jq '100 * .wins / .games | round'
}
for think in "${budgets[@]}"; do
  echo "$think $(win_rate --think "$think") $(win_rate --think "$think" --casebase bare.db)"
done | tee wins.txt

gnuplot <<'PLOT'
set terminal svg size 900,340 font "sans-serif,13" background "white"
set output "planning.svg"
set multiplot layout 1,2
set xlabel "work a beat (--think)"
set grid
set style data linespoints
set title "Five knights, on Stratagus"
set ylabel "thousands of cycles"
set yrange [0:*]
plot "times.txt" using 0:($2/1000):xtic(1) lw 2 pt 7 lc "#1f4e9a" title "(2)the-right-strategy", \
  "" using 0:($7/1000) lw 2 pt 5 lc "#b03020" title "(4)central-park"
set title "Wins, on the built-in engine"
set ylabel "percent"
set yrange [0:100]
set key bottom right
plot "wins.txt" using 0:2:xtic(1) lw 2 pt 7 lc "#1f4e9a" title "the bundled cases", \
  "" using 0:3 lw 2 pt 5 lc "#b03020" title "one bare case"
PLOT
