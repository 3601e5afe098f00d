#!/bin/sh
# Runs jalad without rehearsals and trials, which take the time of dozens of games. The tests of
# those two run the program itself. CMake writes this to tests/jalad in the build folder.
# shellcheck disable=SC2016 # CMake fills it in.
program='$<TARGET_FILE:jalad>'
command=$1
case $command in
  play | record | versus | tournament | league | experiment | improve) quick=--no-rehearsal ;;
  learn) quick=--no-trials ;;
  ide | demo) quick='--no-rehearsal --no-trials' ;;
  *) exec "$program" "$@" ;;
esac
shift
# shellcheck disable=SC2086 # It is a list of options.
exec "$program" "$command" $quick "$@"
