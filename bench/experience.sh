#!/usr/bin/env bash
# Measures how the win rate on fresh seeds grows over 200 games of experience, and plots it.
# usage: bench/experience.sh FOLDER [RUNS [ENGINE [OPTION...]]]     It needs jq and gnuplot.
# The options go to every tournament.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
runs=${2:-5}
mkdir "$1"
cd "$1"

games=(--engine "${3:-builtin}" --map long-march --opponent soldier-rush knight-rush --max-cycles 60000
  "${@:4}")
win_rate() {
  "$jalad" tournament "${games[@]}" --casebase "$1" --seed 9001 --games 25 --json 2>/dev/null |
    jq '100 * .wins / .games'
}

"$jalad" record --map two-fords --player knight-rush --opponent idle -o knight-rush.jsonl.zst >/dev/null
shown=(knight-rush.jsonl.zst "$root"/data/demonstrations/{tower-defense,ranged-siege}.jsonl.zst)
for game in "${shown[@]}"; do
  name=$(basename "$game" .jsonl.zst)
  "$jalad" learn "$game" --casebase "$name.db" >/dev/null
  echo "$name $(win_rate "$name.db")"
done | tee single.txt
"$jalad" learn "${shown[@]}" --casebase start.db >/dev/null
start=$(win_rate start.db)

echo "run games win_rate" | tee curve.txt
for ((run = 1; run <= runs; ++run)); do
  cp start.db "run$run.db"
  echo "$run 0 $start"
  for step in 0 1 2 3 4; do
    "$jalad" tournament "${games[@]}" --casebase "run$run.db" --learn --games 10 \
      --seed $((100 * run + 10 * step)) >/dev/null 2>&1
    echo "$run $((40 * step + 40)) $(win_rate "run$run.db")"
  done
done | tee -a curve.txt

gnuplot <<PLOT
set terminal svg size 640,360 font "sans-serif,13" background "white"
set output "experience.svg"
set xlabel "games of experience"
set ylabel "wins on fresh seeds (%)"
set yrange [0:102]
set xtics 40
set grid
set key bottom right
stats "single.txt" using 2 nooutput
plot for [run=1:$runs] "curve.txt" skip 1 using 2:3 every ::(6*run-6)::(6*run-1) \
       with lines linecolor "#b0c4de" title (run == 1 ? "each run" : ""), \
     "curve.txt" skip 1 using 2:3 smooth unique with linespoints \
       linewidth 3 pointtype 7 linecolor "#1f4e9a" title "mean", \
     STATS_max linewidth 2 linecolor "#b03020" title "best single strategy"
PLOT
