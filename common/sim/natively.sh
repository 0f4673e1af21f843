#!/usr/bin/env bash
# Usage: natively.sh CROSS_COMPILER ARGUMENT...
# Gives the arguments to this machine's own compiler instead.
exec c++ "${@:2}"
