#!/usr/bin/env bash
# Runs 'jalad improve' on each damage that leaves a case base winning under 30%, and measures the win
# rates on other seeds. With JALAD_STRATAGUS set, it plays the same cases on the real game too.
# usage: bench/improve.sh CASEBASE DAMAGE...     The damage is from jalad_damage. It needs jq.
set -euo pipefail
jalad=$(dirname "$0")/../build/jalad
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

games=(--map homestead two-fords --opponent knight-rush tower-defense --max-cycles 45000)
win_rate() {
  "$jalad" tournament "${games[@]}" --seed 9001 --json --casebase "$@" 2>/dev/null |
    jq '100 * .wins / .games | round'
}
builtin_rate() { win_rate "$1" --games 3; }
real_rate() { if [[ -n ${JALAD_STRATAGUS:-} ]]; then win_rate "$1" --engine stratagus; else echo -; fi; }

echo "healthy: builtin $(builtin_rate "$1"), stratagus $(real_rate "$1")"
echo "damage builtin_before builtin_after stratagus_before stratagus_after"
for damage in "${@:2}"; do
  cp "$1" "$work/damaged.db"
  "$jalad" cases import "$damage" --casebase "$work/damaged.db" >/dev/null
  before=$(builtin_rate "$work/damaged.db")
  ((before < 30)) || continue
  cp "$work/damaged.db" "$work/improved.db"
  "$jalad" improve "${games[@]}" --casebase "$work/improved.db" >"$damage.report"
  echo "$(basename "$damage") $before $(builtin_rate "$work/improved.db")" \
    "$(real_rate "$work/damaged.db") $(real_rate "$work/improved.db")"
done
