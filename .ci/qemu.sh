#!/usr/bin/env bash
# Usage: .ci/qemu.sh ARM_PROGRAM ARGUMENT...
# qemu 7 keeps a record of every page that is reserved, and the simulator would reserve a terabyte.
ulimit -v $((16 << 20))
exec qemu-aarch64 -L /usr/aarch64-linux-gnu "$@"
