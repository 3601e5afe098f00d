#!/bin/sh
# Stands in for a person in slot 0 of ridge-gap, with real mouse and key events. It needs a display.
# usage: person.sh SECONDS_OF_PAUSE quit|exit COMMAND...
set -eu
pause=$1
leaving=$2
shift 2
"$@" &
game=$!

window=$(timeout 60 xdotool search --sync --onlyvisible --name . | head -n 1)
click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.3 click "$3" sleep 0.3; }
press() { for key; do xdotool key "$key" sleep 0.3; done; }
sleep 4

click 335 175 1 # A peasant,
click 210 110 3 # to the gold mine.
press Return
xdotool type --delay 60 "goal economy"
press Return
click 415 222 1 # The hall,
press p         # to train a peasant.

press F10 # The menu pauses the game.
sleep "$pause"
press Escape
sleep 3

if [ "$leaving" = quit ]; then press ctrl+q q; else press ctrl+x x; fi
wait "$game"
