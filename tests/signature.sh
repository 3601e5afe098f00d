#!/usr/bin/env bash
# Plays the games of tests/signature.txt, and fails if one ends otherwise than it says.
# A change that alters play on purpose runs --update, and gives match results in its commit.
# usage: tests/signature.sh PROGRAM [--update]
set -euo pipefail
jalad=$(realpath "$1")
tests=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
export JALAD_CACHE=off

cp "$tests/samples/v1/experienced.db" .
echo 'behavior bare for win { achieve have(6, cavalry)  achieve have(2, siege)  attack all }' >bare.jalad
"$jalad" cases import bare.jalad --casebase bare.db >/dev/null

while IFS= read -r line; do
  if [[ -z $line || $line == \#* ]]; then
    echo "$line"
    continue
  fi
  read -ra words <<<"$line"
  ending=$("$jalad" play --json "${words[@]:3}" </dev/null |
    sed -E 's/.*"result":"([a-z]+)","cycles":([0-9]+).*"state_hash":"([0-9a-f]+)".*/\1 \2 \3/')
  echo "$ending ${words[*]:3}"
done <"$tests/signature.txt" >played.txt

if [[ ${2:-} == --update ]]; then
  cp played.txt "$tests/signature.txt"
else
  diff -U0 "$tests/signature.txt" played.txt
fi
