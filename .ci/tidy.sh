#!/usr/bin/env bash
# Usage: .ci/tidy.sh [PATH...]
# Runs clang-tidy on the C++ and the CUDA. A starter is left out, since its solution stands for it,
# and so are the programs that are wrong on purpose, and two that clang cannot parse.
# It needs ./learn run 01 --sim first.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/bundles.sh
source .ci/bundles.sh

toolkit=$(dirname "$(dirname "$(readlink -f "$(command -v nvcc)")")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# clang's CUDA wrapper includes a header that a toolkit without cuRAND does not have.
touch "$scratch/curand_mtgp32_kernel.h"
# It also lacks the streaming store.
echo '__device__ void __stcs(float*, float);' >>"$scratch/curand_mtgp32_kernel.h"

common_flags="-std=c++17 -I$PWD -DGRID_CATCH2_V2"
cuda_flags="$common_flags -x cuda --cuda-host-only -nocudalib --cuda-path=$toolkit --cuda-gpu-arch=sm_80
  -Wno-unknown-cuda-version -I$scratch -isystem $toolkit/include/cccl -idirafter common/sim/include"
host_flags="$common_flags -Icommon/sim/include -Icommon/sim -Ibuild/sim/sim -isystem $(bash common/sim/find_llvm.sh)/include
  -idirafter $(g++ -print-file-name=include) -idirafter $toolkit/include/cccl -DCCCL_DISABLE_FP16_SUPPORT
  -DGRID_ROOT=__FILE__ -DGRID_BUILD=__FILE__ -DPICTURES=__FILE__ -DGRID_RECORDS_FOLDER=__FILE__"
export scratch cuda_flags host_flags

# Version 22 does not search the system's headers, which leaves parsing them as most of its work.
# So they are parsed once for each kind of file.
precompile() {
  printf '#include <%s>\n' algorithm array cmath functional map memory optional string vector "${@:3}" >"$scratch/$1.hpp"
  # shellcheck disable=SC2086  # several flags
  clang++-22 $2 -fsyntax-only -Xclang -emit-pch -Xclang -o -Xclang "$scratch/$1.pch" -Wno-pragma-once-outside-header "$scratch/$1.hpp"
}
precompile cuda "$cuda_flags"
precompile host "$host_flags"
precompile test "$host_flags" catch2/catch.hpp

tidy() {
  local flags report
  case $1 in
    *.cu) flags="$cuda_flags -include-pch $scratch/cuda.pch" ;;
    tests/common/* | tests/exercises/* | tests/lessons/*) flags="$host_flags -include-pch $scratch/test.pch" ;;
    *) flags="$host_flags -include-pch $scratch/host.pch" ;;
  esac
  # shellcheck disable=SC2086  # several flags
  report=$(clang-tidy-22 --quiet --config-file=.clang-tidy "$2" -- $flags 2>&1) || {
    echo "$report"
    return 1
  }
}
export -f tidy

files=$(git grep -L '^// expect: compile-error' -- "$@" | grep -E '\.(cu|cpp)$' |
  grep -vE '^exercises/|^tests/exercises/starters/|^tests/sim/recorded/|/broken/|\.bad\.cu$|/spaced_chevrons|/barriers_and_pipelines')
check_in_bundles tidy "$scratch" tidy <<<"$files"

# The build joins the simulator's files too, so nothing else shows that each includes what it needs.
# shellcheck disable=SC2086  # several flags
sed -n '\#^common/sim/#p' <<<"$files" |
  xargs -r -n 8 -P "$(nproc)" clang++-22 $host_flags -include-pch "$scratch/host.pch" -fsyntax-only -w

# An editor can read the kernels with compile_flags.txt alone.
mapfile -t editor_flags <compile_flags.txt
clang++-19 "${editor_flags[@]}" -fsyntax-only lessons/{08,09}*/*.cu
