#!/usr/bin/env bash
# Flips one bit of a case base again and again, and counts what Jalad then makes of it.
# usage: bench/flips.sh [JALAD [TRIES]]
set -euo pipefail
jalad=$(realpath "${1:-$(dirname "$0")/../build/jalad}")
tries=${2:-500}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$jalad" cases export >whole.jalad
"$jalad" cases import whole.jalad --casebase whole.db >/dev/null
size=$(stat -c %s whole.db)
behaviors=$(grep -c '^behavior' whole.jalad)

flip() {
  local byte
  byte=$(od -An -tu1 -j "$1" -N1 whole.db)
  cp whole.db flipped.db
  printf %b "\\0$(printf %o $((byte ^ 1 << $2)))" | dd of=flipped.db bs=1 seek="$1" conv=notrunc status=none
}

RANDOM=1
for ((try = 0; try < tries; ++try)); do
  flip $(((RANDOM << 15 | RANDOM) % size)) $((RANDOM % 8))
  rm -f saved.db
  if "$jalad" cases export --casebase flipped.db >read.jalad 2>/dev/null; then
    cmp -s read.jalad whole.jalad && echo "read as it was stored" || echo "MISREAD in silence"
  elif "$jalad" cases salvage --casebase flipped.db -o saved.db &>/dev/null; then
    echo "refused; salvage lost $((behaviors - $("$jalad" cases export --casebase saved.db | grep -c '^behavior'))) of $behaviors behaviors"
  else
    echo "refused; nothing salvaged"
  fi
done >outcomes
sort outcomes | uniq -c
