#!/usr/bin/env bash
# Installs a build, and uses it from outside the checkout as the docs say.
# usage: tests/install.sh BUILD_FOLDER
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
prefix="$work/prefix é"
cmake --install "$1" --prefix "$work/first" >/dev/null
mv "$work/first" "$prefix"
cd "$work"

# Only the installed data has this map.
for kind in smp sms; do cp "$prefix/share/jalad/data/maps/"{homestead,installed}.$kind; done
"$prefix/bin/jalad" map installed
"$prefix/bin/jalad" demo | grep '^win'
if [[ -d $prefix/share/jalad/ide/web ]]; then
  echo '/* installed */' >>"$prefix/share/jalad/ide/web/dist/report.css"
  "$prefix/bin/jalad" export "$prefix/share/jalad/data/demonstrations/air.jsonl.zst" --format html -o air.html
  grep -qF '/* installed */' air.html
fi
grep -F '.SS jalad \&cases import' "$prefix/share/man/man1/jalad.1"

PATH=$prefix/bin:$PATH PYTHONPATH=$prefix/lib/python3/dist-packages python3 -c \
  'import jalad; print(jalad.play("installed", "idle", "soldier-rush")["result"])' | grep win

# shellcheck disable=SC1091 # It has just been installed.
source "$prefix/share/bash-completion/completions/jalad"
completes() {
  COMP_WORDS=(jalad "${@:2}") COMP_CWORD=$(($# - 1))
  _jalad
  [[ ${COMPREPLY[*]} == "$1" ]] || { echo "'${*:2}' completes to '${COMPREPLY[*]}'" && false; }
}
completes tournament tou
completes "export enable" cases e
completes --opponent play --map homestead --opp
completes "" play --trace x

# The example's own instructions.
cd "$prefix/share/doc/jalad/examples/extend"
# shellcheck disable=SC2016 # They are Markdown's backquotes.
CMAKE_PREFIX_PATH=$prefix bash -e <(sed -n '/^```sh/,/^```/{/^```/!p}' README.md) | tee "$work/log"
grep -E '^ +2 +0 +0 +0 +100%.*against mob' "$work/log"
build/extended map installed
