#!/usr/bin/env bash
# Times the refusal of each input that is beyond a limit, and the reading of inputs of a usual size and
# of ten times that. Each line gives seconds of processor time and the peak memory.
# usage: bench/limits.sh     It needs GNU time and zstd.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
seeds=$root/tests/fuzz/seeds
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# timed LABEL EXIT-CODE ARGUMENT...
timed() {
  local status=0
  command time -qo time.txt -f '%U %S %M' "$jalad" "${@:3}" >/dev/null 2>error.txt || status=$?
  ((status == $2)) || { echo "$1: exit code $status: $(cat error.txt)" >&2 && false; }
  printf '%-28s %s  %s\n' "$1" "$(awk '{printf "%5.2f s %4d MB", $1 + $2, $3 / 1000}' time.txt)" \
    "$(head -c 90 error.txt)"
}
# COUNT lines of TEXT, with the line's number for each &.
lines() { seq "$1" | sed "s/.*/$2/"; }
square_map() {
  echo "DefinePlayerTypes('person', 'computer') PresentMap('m', 2, $1, $1, 1)" >m.smp
  echo "for y = 0, $1 - 1 do for x = 0, $1 - 1 do SetTile(80, x, y, 0) end end $2" >m.sms
}

echo "Beyond a limit"
truncate -s 257M large.lap
timed "a large file" 2 reflexes check large.lap
gzip -1 <large.lap >bomb.gz
timed "a gzip bomb" 2 resume bomb.gz
timed "  as a small kind of file" 2 experiment bomb.gz
(head -1 "$seeds/trace/game.jsonl" && head -c 4G /dev/zero) | zstd -qo bomb.zst
timed "a zstd bomb" 2 trace bomb.zst
(echo 'behavior b for win {' && lines 1000000 'parallel {') >deep.jalad
timed "a deep behavior" 2 cases import deep.jalad --casebase deep.db
(echo 'pattern p "" { when' && lines 1000000 '(') >deep.jalad
timed "a deep pattern" 2 diagnose "$seeds/trace/game.jsonl" --patterns deep.jalad
lines 1000000 '(' >deep.lap
timed "a deep plan" 2 reflexes check deep.lap
lines 1000000 '[' >deep.json
timed "deep JSON" 2 experiment deep.json
(echo 'ReplayLog(' && lines 1000000 '{') >deep.log
timed "a deep replay" 2 import deep.log -o out.jsonl
square_map 100000 ""
timed "a large map" 2 map m.smp
square_map 32 "while true do end"
timed "a map that loops" 2 map m.smp
square_map 32 "s = 'x' while true do s = s .. s end"
timed "a map that fills memory" 2 map m.smp
square_map 32 "t = {} for i = 1, 1e9 do table.insert(t, 1, i) end"
timed "a map that stays in a library" 2 map m.smp
square_map 256 "for i = 1, 20000 do CreateUnit('unit-peasant', 0, {9, 9}) end"
timed "a map with all on one tile" 2 map m.smp
cp bomb.gz bomb.pud.gz
timed "a large .pud" 2 map bomb.pud.gz
(grep -v '^Log' "$seeds/replay/opening.log" &&
  lines 200001 'Log( { GameCycle = &, UnitNumber = 4, Action = "stop", SyncRandSeed = 1 } )') >long.log
timed "a long replay" 2 import long.log -o out.jsonl

echo "Of a usual size, and ten times that"
"$jalad" learn "$root/data/demonstrations" --casebase usual.db >/dev/null
"$jalad" cases export --casebase usual.db >usual.jalad
for times in 1 10; do
  for copy in $(seq $times); do sed "s/^behavior /behavior n$copy-/" usual.jalad; done >many.jalad
  timed "$(grep -c '^behavior' many.jalad) behaviors" 0 cases import many.jalad --casebase $times.db
  lines $((50 * times)) 'pattern p& "" { when stock(gold) > & for 9s }' >many.jalad
  timed "$((50 * times)) patterns" 0 diagnose "$root/tests/samples/v1/game.jsonl.zst" --patterns many.jalad
  echo "((SDC r (drives $(lines $((50 * times)) '((d& (trigger ((idle-worker & >))) work))'))))" >many.lap
  timed "$((50 * times)) drives" 0 reflexes check many.lap
  square_map $((times == 1 ? 80 : 256)) ""
  timed "a map of side $((times == 1 ? 80 : 256))" 0 map m.smp
  # Its last entry is refused, once all have been read and before an engine is needed.
  (grep -v '^Log' "$seeds/replay/opening.log" &&
    lines $((5000 * times)) 'Log( { GameCycle = &, UnitNumber = 4, Action = "stop", SyncRandSeed = 1 } )' &&
    echo 'Log( { GameCycle = -1, Action = "stop", SyncRandSeed = 1 } )') >many.log
  timed "a replay of $((5000 * times)) orders" 2 import many.log -o out.jsonl
  # A worker that moves in every beat, and is ordered in every tenth.
  (head -2 "$seeds/trace/demonstration.jsonl" && seq 16 15 $((100000 * times)) | awk '{
    printf "{\"t\":\"frame\",\"cycle\":%d,\"units\":[{\"id\":5,\"y\":%d}]}\n", $0, 10 + NR % 9
    if (NR % 10 == 0) printf "{\"t\":\"order\",\"slot\":0,\"kind\":\"move\",\"actors\":[5],\"tile\":{\"x\":9,\"y\":%d}}\n", 10 + NR % 9
  }') >many.jsonl
  timed "$((100000 * times)) cycles, diagnosed" 0 diagnose many.jsonl
  lines $((600 * times)) '&: economy(4)' >many.txt
  timed "  and $((600 * times)) orders labeled" 0 annotate many.jsonl --labels many.txt -o out.jsonl
done
