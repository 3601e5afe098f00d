#!/usr/bin/env bash
# What an idle outside player costs, and what the example bot teaches.
# usage: bench/outside.sh FOLDER
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
python=${JALAD_PYTHON:-/usr/bin/python3}
export PYTHONPATH=$root/python
mkdir -p "$1"
cd "$1"

cat >plain.py <<'TEXT'
import json, sys
for line in sys.stdin:
    if json.loads(line)["t"] == "frame":
        print('{"orders": []}', flush=True)
TEXT
cat >bot.py <<'TEXT'
import jalad
class Idle(jalad.Bot):
    def act(self, state): pass
Idle().run()
TEXT

# Of each player, the quickest of seven games. They take turns, as a machine's speed drifts.
for engine in builtin ${JALAD_STRATAGUS:+stratagus}; do
  for _ in 1 2 3 4 5 6 7; do
    for player in idle "exec:$python plain.py" "exec:$python bot.py"; do
      "$jalad" play --json --map long-march --opponent veterans --engine "$engine" --player "$player" |
        jq --arg player "$player" '. + {$player}'
    done
  done | jq -rs 'group_by(.player) | map(min_by(.wall_seconds)) | .[-1].wall_seconds as $idle | .[:-1][]
    | "\(.engine), \(.player): median \(.decision_ms.p50) ms a beat, and with its start "
      + "\((.wall_seconds - $idle) * 15e6 / .cycles | round / 1000)"'
done

"$python" "$root/python/examples/teacher.py" . 2>/dev/null
[[ -n ${JALAD_STRATAGUS:-} ]] || exit 0
real=(--json --engine stratagus --opponent wc2-air-attack)
"$jalad" record "${real[@]}" --map ridge-gap --player "exec:$python $root/python/examples/teacher.py" \
  -o real.jsonl.zst | jq -c '{bot: .result, produced}'
"$jalad" learn real.jsonl.zst --casebase taught.db >/dev/null
"$jalad" play "${real[@]}" --map "(2)timeless-isle" --casebase taught.db --trace imitated.jsonl.zst |
  jq -c '{agent: .result, produced}'
"$jalad" likeness real.jsonl.zst imitated.jsonl.zst --json | jq -c '{likeness}'
