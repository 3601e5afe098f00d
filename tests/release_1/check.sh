#!/usr/bin/env bash
# Installs a build, and holds it to programs that were written against release 1. The files beside
# this script are that release's, and never change.
# usage: tests/release_1/check.sh BUILD_FOLDER
set -euo pipefail
here=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cmake --install "$1" --prefix "$work/prefix" >/dev/null
cp -r "$here/extend" "$work"
cd "$work"

# Every header by its path in release 1, and every library by its name.
sed 's/.*/#include "&"/' "$here/headers.txt" >headers.cpp
cat >CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.25)
project(Headers LANGUAGES C CXX)
find_package(Jalad 0.1 REQUIRED)
add_library(headers OBJECT headers.cpp)
target_link_libraries(headers $(sed 's,/.*,,; s/^/Jalad::/' "$here/headers.txt" | sort -u))
CMAKE
export CMAKE_PREFIX_PATH=$work/prefix
cmake -B build >/dev/null
cmake --build build

# The example, by its own instructions.
cd extend
# shellcheck disable=SC2016 # They are Markdown's backquotes.
bash -e <(sed -n '/^```sh/,/^```/{/^```/!p}' README.md) | tee log
grep -E '^ +2 +0 +0 +0 +100%.*against mob' log
