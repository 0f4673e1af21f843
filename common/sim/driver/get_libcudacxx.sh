#!/usr/bin/env bash
# Usage: get_libcudacxx.sh FOLDER
# Puts NVIDIA's libcu++, CUB and Thrust in FOLDER: a toolkit's copy if that is version 3,
# and otherwise one pinned download. The compiler runs this when a program first needs them.
set -euo pipefail
folder=$1
exec 9>"$folder/.lock"
flock 9
[[ ! -e $folder/cuda/.whole ]] || exit 0

use() {
  grep -qsE '^#define CCCL_VERSION 3[0-9]{6}$' "$1/cuda/std/__cccl/version.h" || return 0
  # The headers that stand in until now go last, so that no compiler meets half a copy.
  tar -C "$1" -ch nv cuda cub thrust | tar -C "$folder" -x --skip-old-files --no-same-owner
  for header in nv/target cuda/std/detail/__config cub/cub.cuh thrust/detail/config.h; do
    cp -L "$1/$header" "$folder/.partial"
    mv "$folder/.partial" "$folder/$header"
  done
  touch "$folder/cuda/.whole"
  exit 0
}

rm -rf "$folder/.partial"
if nvcc=$(command -v "${CUDACXX:-nvcc}"); then use "$(dirname "$(readlink -f "$nvcc")")/../include/cccl"; fi
use "${CUDA_PATH:-/usr/local/cuda}/include/cccl"

echo "Downloading NVIDIA's libcu++, CUB and Thrust (4 MB), once ..." >&2
download=$folder/.download
rm -rf "$download" # what a download that was killed left
trap 'rm -rf "$download"' EXIT
if python3 -m pip install --quiet --no-deps --target "$download" nvidia-cuda-cccl==13.0.85 >&2; then
  use "$download/nvidia/cu13/include/cccl"
fi
echo "libcu++, CUB and Thrust need CUDA 13, or else a network and pip (sudo apt-get install python3-pip)." >&2
exit 1
