#!/bin/sh
# Plays camp.smp in Wargus with real mouse and key events: it builds a barracks, saves, loads, trains
# footmen, wins, and saves again. FOLDER/wc2/save then has game.sav.gz and won.sav.gz.
# It needs a display, and the engine's two variables.
# usage: play.sh FOLDER
set -eu
here=$(realpath "$(dirname "$0")")
folder=$1
# Wargus can load a game only if it names its map from the data folder.
MAP=$(realpath --relative-to "$JALAD_WARGUS_DATA" "$here/camp.smp") SDL_AUDIODRIVER=dummy \
  stdbuf -oL "$JALAD_STRATAGUS" -d "$JALAD_WARGUS_DATA" -u "$folder" -c "$here/start.lua" \
  >"$folder/output" 2>&1 &
# The engine takes SIGTERM as a request to quit, and can spin for ever once its display is gone.
trap 'kill -9 $!' EXIT

window=$(timeout 60 xdotool search --sync --onlyvisible --name . | head -n 1)
point() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.3; }
click() { point "$1" "$2" && xdotool click "$3" sleep 0.3; }
tile() { click $((192 + 32 * $1)) $((32 + 32 * $2)) "$3"; }
press() { for key; do xdotool key "$key" sleep 0.3; done; }
said() { grep -c "^$1" "$folder/output" || true; }
# There is about one tick in a game second.
pass() {
  until=$(($(said tick) + $1))
  while [ "$(said tick)" -lt "$until" ]; do sleep 0.1; done
}

pass 3
tile 4 5 1 && tile 1 1 3             # A peasant, to the gold mine.
tile 7 1 1 && press p                # The hall, to train another.
tile 6 6 1 && press b b && tile 9 7 1 # A barracks.
pass 75
press F11 Return && sleep 2
press F12 && click 250 186 1 && press l
pass 3
tile 10 8 1 && press f f f
pass 60
point 330 190 && xdotool mousedown 1 && point 610 400 && xdotool mouseup 1 # The footmen,
press a && click 132 134 1                                                 # at the enemy's farm.
while [ "$(said victory)" -eq 0 ]; do sleep 0.1; done
sleep 2
# The dialog can miss the first key of a name.
press F11 && sleep 1 && press w o n minus Return && sleep 2
mv "$folder"/wc2/save/*-game.sav.gz "$folder/wc2/save/won.sav.gz"
