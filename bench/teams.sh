#!/usr/bin/env bash
# Plays games of four under fog, on four of Wargus's maps.
#   pairs     on Stratagus, two agents against two stock AIs, in six seatings, once for each way of
#             switching the twins' cooperation
#   sparring  the same on the built-in engine against two sparring players, with three seeds
#   alone     on Stratagus, one agent and three stock AIs, all against all, from each slot
# usage: bench/teams.sh pairs|sparring|alone FOLDER [OPTION OF experiment]...
# It needs Stratagus and jq. $MAPS, a JSON list, and $SEED take the place of the usual ones.
set -euo pipefail
jalad=$(dirname "$0")/../build/jalad
kind=$1 out=$2
options=("${@:3}")
mkdir -p "$out"
maps=${MAPS:-'["(4)central-park", "(4)just-land", "(4)little-island",
  "maps/skirmish/singleplayer/(4)tournament-forest"]'}
land=wc2-land-attack air=wc2-air-attack

# Takes a name, more keys of the experiment, and the seats.
play() {
  jq -n --argjson maps "$maps" --argjson seed "${SEED:-5001}" --argjson more "$2" \
    '{engine: "stratagus", fog: true, $maps, $seed, seats: $ARGS.positional,
      configurations: [{name: "both"}]} + $more' --args "${@:3}" >"$out/$1.json"
  "$jalad" experiment "$out/$1.json" --out "$out/$1" "${options[@]}" >/dev/null 2>"$out/$1.log" ||
    { tail -n 3 "$out/$1.log" >&2 && exit 1; }
}

# Takes more keys of the experiments, and the two enemies.
play_pairs() {
  local slots a b c d more
  for slots in 0123 1302 2031 3210 0312 2103; do
    a=${slots:0:1} b=${slots:1:1} c=${slots:2:1} d=${slots:3:1}
    more=$(jq --arg teams "$a,$b/$c,$d" '. + {$teams, configurations: [
      ["neither", false, false], ["information", true, false], ["tactics", false, true], ["both", true, true]
      | {name: .[0], config: {twins: {information: .[1], tactics: .[2]}}}]}' <<<"$1")
    play "pair-$a$b" "$more" "$a=jalad" "$b=jalad" "$c=$2" "$d=$3"
  done
}

case $kind in
  pairs) play_pairs '{}' $land $air ;;
  sparring) play_pairs '{"engine": "builtin", "games": 3, "max_cycles": 60000}' veterans horde ;;
  alone)
    for a in 0 1 2 3; do
      play "alone-$a" '{"games": 2}' "$a=jalad" "$(((a + 1) % 4))=$land" "$(((a + 2) % 4))=$air" \
        "$(((a + 3) % 4))=$land"
    done
    ;;
  *) echo "the kind of games is pairs, sparring or alone" >&2 && exit 2 ;;
esac

# For each configuration: its wins, with Wilson's interval. Against the first one, on the same games:
# the change in points, with Agresti and Min's interval, and where both won, in the time that it took.
jq -rs '
  def span(middle; spread): "\(middle - spread | round) to \(middle + spread | round)";
  def won: .result == "win";
  [.[].rows[]] as $rows | [.[0].configurations[].name] as $names
  | ($rows | map(select(.configuration == $names[0]))) as $first
  | $names[] as $name | ($rows | map(select(.configuration == $name))) as $own | ($own | length) as $n
  | ($own | map(select(won)) | length) as $wins | ($wins / $n) as $p | (100 / (1 + 3.8416 / $n)) as $scale
  | "\($name): \($wins) of \($n), \(100 * $p | round)% ("
    + span(($p + 1.9208 / $n) * $scale; 1.96 * (($p * (1 - $p) + 0.9604 / $n) / $n | sqrt) * $scale) + ")"
    + if $name == $names[0] then "" else
      ([$first, $own] | transpose) as $pairs
      | ($pairs | map(select((.[1] | won) and (.[0] | won | not))) | length + 0.5) as $gained
      | ($pairs | map(select((.[0] | won) and (.[1] | won | not))) | length + 0.5) as $lost
      | ($n + 2) as $m
      | ($pairs | map(select(all(won)) | (.[1].cycles - .[0].cycles) / 30)) as $changes
      | ($changes | length) as $k | (($changes | add // 0) / ([$k, 1] | max)) as $mean
      | "; \(100 * ($gained - $lost) / $n | round) points ("
        + span(100 * ($gained - $lost) / $m;
               196 * ($gained + $lost - pow($gained - $lost; 2) / $m | sqrt) / $m)
        + if $k < 2 then ")" else "); \($mean | round) seconds to a win ("
          + span($mean; 2 * (($changes | map(pow(. - $mean; 2)) | add) / ($k - 1) / $k | sqrt)) + ")" end
    end' "$out"/*/results.json
