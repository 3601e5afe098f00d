#!/usr/bin/env bash
# Plays the bundled cases against those of release 1, which today's agent learns and plays.
# usage: bench/release-1.sh FOLDER     It needs Stratagus, and the repository's history.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
mkdir "$1"
cd "$1"

git -C "$root" archive cea9106 data/demonstrations | tar -x
"$jalad" learn data/demonstrations --casebase release-1.db >/dev/null
"$jalad" tournament --engine stratagus --opponent casebase:release-1.db --games 2 --seed 10001 \
  --map "(2)the-right-strategy" "(2)timeless-isle" "(2)nordische-seenplatte" \
  "(2)zeit-fuer-entscheidungen" "(2)nord-sued-konflikt" "(4)central-park" "(4)just-land" \
  "(4)little-island" --out games
