#!/usr/bin/env bash
# Runs libFuzzer on readers, one to a core. Logs, findings and corpora go to build-fuzz/NAME.
# usage: tests/fuzz/run.sh SECONDS [NAME...]     './dev fuzz' builds what it needs.
set -euo pipefail
cd "$(dirname "$0")/../.."

fuzz() {
  local out=build-fuzz/$2 status=0
  mkdir -p "$out/corpus"
  JALAD_READER=$2 build-fuzz/tests/fuzz/jalad_fuzz -max_total_time="$1" -timeout=20 -max_len=16384 \
    -artifact_prefix="$out/" "$out/corpus" "tests/fuzz/seeds/$2" >"$out/log" 2>&1 || status=$?
  ((status == 0)) || { echo "$2: a finding; see $out/log" && return 1; }
  echo "$2: $(tail -1 "$out/log")"
}
export -f fuzz

names=("${@:2}")
((${#names[@]} > 0)) || mapfile -t names < <(ls tests/fuzz/seeds)
printf '%s\n' "${names[@]}" | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'fuzz "$@"' - "$1"
