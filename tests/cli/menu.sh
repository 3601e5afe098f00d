#!/bin/sh
# Loads an AI script in plain Wargus with real mouse and key events: it chooses the mod, gives the
# AI to the computer of the menu's first map, plays, saves, loads, plays on and saves again.
# FOLDER then has first.sav.gz and second.sav.gz, and if ImageMagick is there, a few
# screenshots. It needs a display, and the engine's two variables.
# usage: menu.sh SCRIPT FOLDER
set -eu
folder=$2
saves=$folder/wc2/save
mkdir -p "$folder/wc2/scripts/lists/mods"
cp "$1" "$folder/wc2/scripts/lists/mods"
SDL_AUDIODRIVER=dummy "$JALAD_STRATAGUS" -d "$JALAD_WARGUS_DATA" -u "$folder" \
  >"$folder/output" 2>&1 &
# The engine takes SIGTERM as a request to quit, and can spin for ever once its display is gone.
trap 'kill -9 $!' EXIT

window=$(timeout 60 xdotool search --sync --onlyvisible --name . | head -n 1)
click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.5 click 1 sleep 0.5; }
press() { for key; do xdotool key "$key" sleep 0.7; done; }
shoot() { if command -v import >/dev/null; then import -window root "$folder/$1.png"; fi; }

sleep 5
press Escape Escape Escape
sleep 3
press l && click 250 112 && shoot mods && press o
press s s o && sleep 2 # Single player, standard game, Skirmish Modern.
click 350 125 && shoot choices && click 320 321 # The computer's AI Script: the last.
press s && sleep 8
press Escape # The tip of the day.
xdotool key --repeat 100 --delay 30 KP_Add # Faster.
sleep 20
shoot game
press F11 Return && sleep 3
cp "$saves"/*.sav.gz "$folder/first.sav.gz"
press F12 && click 250 186 && press l
sleep 8
press Escape
sleep 15
rm "$saves"/*
press F11 && press Return && sleep 3
cp "$saves"/*.sav.gz "$folder/second.sav.gz"
