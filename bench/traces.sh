#!/usr/bin/env bash
# Times the diagnosis of a long game, and the export of 50 and of 500 games, with their peak memory.
# usage: bench/traces.sh     It needs GNU time and zstd.
set -euo pipefail
jalad=$(realpath "$(dirname "$0")/../build/jalad")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
timed() { command time -f "$1: %e s, %M KB" "$jalad" "${@:2}" >/dev/null; }

# Two large armies that never attack make a long game, with workers busy throughout.
cat >peace.jalad <<'CASES'
behavior peace for win {
  parallel {
    maintain economy(30)
    maintain food(3)
    sequence { achieve have(30, worker) train melee up to 70 }
    repeat until cycle < 0 { move with 70 army at site(front 20) move with 70 army at site(front 0) }
  }
}
CASES
"$jalad" cases import peace.jalad --casebase peace.db >/dev/null
for cycles in 25000 100000; do
  "$jalad" play --map long-march --casebase peace.db --opponent casebase:peace.db \
    --max-cycles $cycles --trace long.jsonl.zst | sed -n 1p
  timed "diagnose $(zstdcat long.jsonl.zst | wc -c) bytes" diagnose long.jsonl.zst
done

"$jalad" tournament --map ridge-gap homestead two-fords rich-glades long-march --games 25 \
  --opponent soldier-rush knight-rush --no-rehearsal --out run --traces all >/dev/null 2>&1
timed "export 50 games" export run/00[0-4]*.zst run/0050*.zst --format sqlite -o few.db
timed "export 500 games" export run --format sqlite -o all.db
timed "report on 500 games" export run --format html -o all.html
