#!/usr/bin/env bash
# Plays games of four on Stratagus, under fog, on four maps: two agents against two stock AIs with
# each way of pairing the slots, and one agent against three, all against all, from each slot.
# With --twins it plays the pairs at difficulty 4, once for each way of switching the twins'
# cooperation.
# usage: bench/teams.sh [--twins] FOLDER [OPTION OF experiment]...   It needs Stratagus and jq.
# $MAPS, a JSON list, and $SEED take the place of the usual ones.
set -euo pipefail
jalad=$(dirname "$0")/../build/jalad
twins=
[[ $1 != --twins ]] || { twins=$1 && shift; }
out=$1
shift
options=("$@")
mkdir -p "$out"
maps=${MAPS:-'["(4)central-park", "(4)just-land", "(4)little-island",
  "maps/skirmish/singleplayer/(4)tournament-forest"]'}
land=wc2-land-attack air=wc2-air-attack

# Takes a name, more keys of the experiment, and the seats.
play() {
  jq -n --argjson maps "$maps" --argjson seed "${SEED:-5001}" --argjson more "$2" \
    '{engine: "stratagus", fog: true, $maps, $seed, seats: $ARGS.positional,
      configurations: [{name: "default"}]} + $more' --args "${@:3}" >"$out/$1.json"
  "$jalad" experiment "$out/$1.json" --out "$out/$1" "${options[@]}" >/dev/null 2>"$out/$1.log"
}

# Prints the wins of some runs with Wilson's interval, and for each configuration after the first,
# the games that it gained and lost against that one.
report() {
  jq -rs --arg title "$1" '
    def percent: . * 100 | round;
    [.[] | .rows[]] as $rows | [.[] | .differences[]] as $changes
    | .[0].configurations[].name as $name
    | ($rows | map(select(.configuration == $name))) as $own | ($own | length) as $n
    | ($own | map(select(.result == "win")) | length) as $wins | ($wins / $n) as $p
    | (1.96 * (($p * (1 - $p) + 0.9604 / $n) / $n | sqrt)) as $spread
    | ($changes | map(select(.configuration == $name))) as $pairs
    | "\($title), \($name): \($wins) of \($n), \($p | percent)% ("
      + ([-1, 1] | map(($p + 1.9208 / $n + . * $spread) / (1 + 3.8416 / $n) | percent | tostring) | join(" to "))
      + ")" + if $pairs == [] then "" else
        "; gained \($pairs | map(.gained) | add), lost \($pairs | map(.lost) | add)" end' "${@:2}"
}

more='{}'
[[ -z $twins ]] || more=$(jq -n '{difficulty: 4, configurations: [
  ["neither", false, false], ["information", true, false], ["tactics", false, true], ["both", true, true]
  | {name: .[0], config: {twins: {information: .[1], tactics: .[2]}}}]}')
for slots in 0123 1302 2031 3210 0312 2103; do
  a=${slots:0:1} b=${slots:1:1} c=${slots:2:1} d=${slots:3:1}
  play "pair-$a$b" "$(jq --arg teams "$a,$b/$c,$d" '. + {$teams}' <<<"$more")" \
    "$a=jalad" "$b=jalad" "$c=$land" "$d=$air"
done
report "two against two" "$out"/pair-*/results.json
[[ -z $twins ]] || exit 0

for a in 0 1 2 3; do
  play "alone-$a" '{"games": 2}' "$a=jalad" "$(((a + 1) % 4))=$land" "$(((a + 2) % 4))=$air" \
    "$(((a + 3) % 4))=$land"
done
report "all against all" "$out"/alone-*/results.json
