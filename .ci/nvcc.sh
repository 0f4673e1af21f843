#!/usr/bin/env bash
# Usage: .ci/nvcc.sh [PATH...]
# Puts every .cu file through nvcc once, warnings as errors, for the oldest card that CUDA 13 knows.
# What is in a folder named hopper is for sm_90a instead.
# Given paths, it only compiles the files there.
set -euo pipefail
cd "$(dirname "$0")/.."
export build=build/nvcc
# shellcheck source=.ci/bundles.sh
source .ci/bundles.sh

compile() {
  local object=$build/alone/$1.o report card=-arch=sm_75
  [[ $1 != */hopper/* ]] || card=-gencode=arch=compute_90a,code=sm_90a
  local flags=(-std=c++17 "$card" --extended-lambda -I. -DGRID_CATCH2_V2)
  # The simulator's folder comes last, so that it supplies sim/inspect.hpp and none of CUDA's headers.
  [[ $1 == *.good.cu ]] || flags+=("-Xcompiler=-idirafter,common/sim/include")
  mkdir -p "$(dirname "$object")"
  if [[ $(head -n 1 "$1") == "// expect: compile-error"* ]]; then
    if ! report=$(nvcc "${flags[@]}" -c "$1" -o "$object" 2>&1) && [[ $report != *"fatal error"* ]]; then return; fi
    printf '%s should be refused for what its code does, but nvcc said:\n%s\n' "$1" "${report:-nothing}"
    return 1
  fi
  case $1 in
    tests/sim/*.bad.cu | tests/sim/broken/* | tests/sim/recorded/*) ;; # wrong on purpose, so they need only be legal
    *) flags+=(-Werror=all-warnings "-Xcompiler=-Wall,-Wextra,-Werror") ;;
  esac
  # A starter leaves things unused.
  [[ $1 != exercises/* ]] || flags+=("-diag-suppress=177,550" "-Xcompiler=-Wno-unused,-Wno-unused-parameter")
  report=$("$PWD/.ci/cached.sh" nvcc "${flags[@]}" -MD -MF "$object.d" -c "$2" -o "$object" 2>&1 &&
    if [[ $1 == *.good.cu ]]; then nvcc "$card" "$object" -o "$object.program" 2>&1; fi) || {
    echo "$report"
    return 1
  }
}
export -f compile

compile_each() { check_in_bundles nvcc "$build/bundles" compile; }

# tests/exercises/starters/ are copies of exercises/.
cuda_files() { git ls-files -- "$@" | sed -E '/\.cu$/!d; \#^tests/exercises/starters/#d' | sort; }

if (($# > 0)); then
  cuda_files "$@" | compile_each
  exit
fi

# All that a machine with a card builds: the lessons, the tests, the solutions and the benchmarks.
# None of it is run here, so the host's code is left unoptimised. The device's never is.
cmake --preset gpu -G Ninja -B $build -DCMAKE_BUILD_TYPE=Unoptimised -DCMAKE_CUDA_ARCHITECTURES=75 -DGRID_HOPPER=ON -DGRID_WERROR=ON \
  "-DCMAKE_CUDA_COMPILER_LAUNCHER=$PWD/.ci/cached.sh"
# The many correct twins of tests/sim/mistakes/ are compiled and linked in bundles instead.
mapfile -t programs < <(ninja -C $build -t commands all bench | grep -oP ' -o \Kbin/(?!program_sim_mistakes_)\S+')
ninja -C $build --quiet -k 0 -j "$(nproc)" "${programs[@]:?}"

ninja -C $build -t deps >$build/included.txt
if grep -m 5 /common/sim/ $build/included.txt; then
  echo "a GPU build must not include the simulator's headers"
  exit 1
fi

ninja -C $build -t inputs "${programs[@]}" | sed "s|^$PWD/||" | sort >$build/built.txt
cuda_files | comm -23 - $build/built.txt | compile_each

tests/sim/verdicts/judge.sh nvcc

nvcc -std=c++17 tests/sim/nvrtc.cu -lnvrtc -o $build/nvrtc
LD_LIBRARY_PATH=$(dirname "$(readlink -f "$(command -v nvcc)")")/../lib64 $build/nvrtc

# Every lesson prints the same nvcc line but for its name, and the line works.
nvcc_line() { echo "nvcc -std=c++17 -O3 -arch=native -I. $1*.c{u,pp} common/*.cpp common/backend/gpu.cpp -o "; }
for lesson in lessons/*/; do
  grep -qF -- "$(nvcc_line "$lesson")" "$lesson/README.md" || {
    echo "$lesson/README.md lacks the line: $(nvcc_line "$lesson")"
    exit 1
  }
done
line=$(nvcc_line lessons/01_vector_add/)
line=${line/-O3/-O0}
bash -c "${line/native/sm_75} $build/by_hand"
$build/by_hand --help
