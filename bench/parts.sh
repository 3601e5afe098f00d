#!/usr/bin/env bash
# Plays the short suite without each part of the agent in turn, and with experience and with fixes
# on top of the bundled cases. Both are gained on Jalad's own maps.
# usage: bench/parts.sh FOLDER     It needs Stratagus.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
mkdir "$1"
cd "$1"

for base in experience.db fixes.db; do
  "$jalad" learn "$root/data/demonstrations" --casebase $base >/dev/null
done
"$jalad" tournament --engine stratagus --casebase experience.db --learn --games 2 --seed 100 \
  --map two-fords rich-glades long-march last-seam --opponent wc2-land-attack ai_zoisite_2013 \
  --max-cycles 60000 >experience.txt
"$jalad" improve --casebase fixes.db --map ridge-gap rich-glades last-seam \
  --opponent veterans soldier-rush --max-cycles 60000 >fixes.txt
cp "$root/bench/parts.json" .
"$jalad" experiment parts.json --out games
