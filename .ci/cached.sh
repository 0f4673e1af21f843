#!/usr/bin/env bash
# Usage: .ci/cached.sh COMPILER ARGUMENT...
# Compiles through ccache. The simulator's reports name the paths in an object's line tables, so an
# object with those is shared only between the builds of one checkout.
export CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_BASEDIR=${0%/.ci/cached.sh}
case " $* " in
  *" -g0 "*) exec ccache "$@" ;; # shared between builds too, which takes the preprocessor to see past their macros
  *" -g"*) export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 ;;
esac

# The checked and the fast builds differ in one macro, which few files ask about.
command=()
for word in "$@"; do
  [[ $word == -DGRID_TESTS_ON_CHECKED_SIMULATOR ]] && ! grep -q CHECKED_SIMULATOR "${@: -1}" || command+=("$word")
done
CCACHE_DEPEND=1 exec ccache "${command[@]}"
