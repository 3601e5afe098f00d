#!/usr/bin/env bash
# Measures what more cases cost. Each case base is the bundled demonstrations and one of: two wins
# of 'air' over 'idle'; 300 games of all the sparring players, won and lost; any further folder of
# demonstrations. They all play the same 200 games on the built-in engine.
# usage: bench/more-cases.sh FOLDER [DEMONSTRATIONS]     The same command resumes.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
jalad=$root/build/jalad
further=${2:+$(realpath "$2")}
mkdir -p "$1"/{air,many}
cd "$1"

record() {
  [[ -e $1 ]] || "$jalad" record -o "$1" --player "$2" --opponent "$3" --map "$4" --seed "$5" \
    --max-cycles 60000 >/dev/null
}
for seed in 45 297; do record "air/air-$seed.jsonl.zst" air idle ridge-gap $seed; done
maps=(homestead two-fords ridge-gap forest-wall last-seam rich-glades long-march deep-woods)
players=(soldier-rush knight-rush ranged-siege tower-defense balanced horde air veterans untidy-rush
  rush-fsm rush-bdi rush-hybrid)
opponents=(idle "${players[@]}")
for game in {0..299}; do
  player=${players[game % 12]}
  record "many/$player-$game.jsonl.zst" "$player" "${opponents[game % 13]}" "${maps[game / 12 % 8]}" "$game"
done

"$jalad" learn "$root/data/demonstrations" --casebase bundled.db >/dev/null
configurations='{"name": "bundled", "casebase": "bundled.db"}'
for games in air many $further; do
  name=$(basename "$games")
  [[ -e $name.db ]] || cp bundled.db "$name.db"
  "$jalad" learn "$games" --casebase "$name.db" >"$name.txt"
  configurations+=", {\"name\": \"$name\", \"casebase\": \"$name.db\"}"
done
cat >games.json <<JSON
{"maps": ["homestead", "two-fords", "ridge-gap", "last-seam", "rich-glades"],
 "opponents": ["soldier-rush", "knight-rush", "balanced", "veterans"],
 "games": 5, "seed": 5001, "configurations": [$configurations]}
JSON
"$jalad" experiment games.json --out games
