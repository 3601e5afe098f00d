#!/usr/bin/env bash
# Repeats Bartish and Thevathayan's study on the three ways of writing one rush, and on the agent:
# the time for a beat, McCabe's complexity before and after one more behavior, and their strength.
# usage: bench/study.sh FOLDER     It needs jq, gnuplot, unifdef and lizard.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
mkdir "$1"
cd "$1"

"$root/build/bench/jalad_bench" --benchmark_filter=cycle_time --benchmark_format=json >times.json
for way in fsm bdi hybrid cases; do
  jq -r --arg way "/$way/" '.benchmarks[] | select(.name | contains($way)) | "\(.units) \(.median_us)"' \
    times.json >"$way.txt"
done
gnuplot <<'PLOT'
set terminal svg size 640,360 font "sans-serif,13" background "white"
set output "cycle-time.svg"
set xlabel "units"
set ylabel "median time for a beat (microseconds)"
set grid
set key top left
set style data linespoints
plot "fsm.txt" lw 2 pt 7 lc "#1f4e9a" title "state machines", \
  "bdi.txt" lw 2 pt 5 lc "#b03020" title "BDI agents", \
  "hybrid.txt" lw 2 pt 9 lc "#2a8040" title "hybrid", \
  "cases.txt" lw 2 pt 6 lc "#606060" title "case-based agent"
PLOT

# The sum over the functions of some files, and the greatest of them.
complexity() {
  lizard --csv "$@" | awk -F, '{ sum += $2; if ($2 > most) most = $2 } END { if (!sum) exit 1; print sum " | " most }'
}
times_of() { awk 'NR == 1 { first = $2 } END { printf "%.1f | %.0f", first, $2 }' "$1.txt"; }
{
  echo "| Way | µs, 2 units | µs, 200 units | Complexity before | Greatest | Complexity after | Greatest |"
  echo "|---|---|---|---|---|---|---|"
  for pair in fsm:machines bdi:agents hybrid:hybrid; do
    source=$root/arena/opponents/rush/${pair#*:}.cpp
    unifdef -x2 -DBEFORE_ESCAPE "$source" >before.cpp
    unifdef -x2 -UBEFORE_ESCAPE "$source" >after.cpp
    "${CXX:-c++}" -std=c++20 -fsyntax-only -I "$root" before.cpp
    before=$(complexity before.cpp)
    after=$(complexity after.cpp)
    echo "| ${pair%:*} | $(times_of "${pair%:*}") | $before | $after |"
  done
  # The agent gets such a behavior as a line of its reflexes, so its code is the same before and after.
  agent=$(complexity "$root"/planexec/{.,agent,orders,reflexes}/*.cpp)
  echo "| case-based | $(times_of cases) | $agent | $agent |"
} | tee table.md

"$root/build/jalad" league --player rush-fsm rush-bdi rush-hybrid --games 50 \
  --map forest-wall ridge-gap homestead two-fords rich-glades long-march | tee league.txt
