# shellcheck shell=bash disable=SC2154  # root and build_root are learn's constants
# Chooses the back end and builds for it. A back end is sim, fast or gpu:ARCHITECTURE, and has a CMake
# preset and a folder named by what comes before the colon.

build_folder() { echo "$build_root/${1%:*}"; }

# Before the first build, or the search for a GPU, which needs a host compiler too. And again when an
# update has changed the list of packages.
set_up() {
  local list=$root/common/learn/packages.sh
  writable_folder "$build_root"
  ! cmp -s -- "$list" "$build_root/set-up" || return 0
  install_missing_packages
  cp --no-preserve=mode -- "$list" "$build_root/set-up" || set_up_fault "cannot write in $(shown "$build_root")"
}

# Prints "ARCHITECTURE NAME", or fails and prints the reason.
find_gpu() { bash "$root/common/cmake/find_gpu.sh" "$build_root"; }

# Prints the back end, given the one that a flag asks for or "".
choose_backend() {
  local gpu
  set_up
  if [[ $1 == sim || $1 == fast ]]; then
    echo "$1"
  elif gpu=$(find_gpu); then
    echo "gpu:${gpu%% *}"
  else
    [[ -z $1 ]] || fail "no usable GPU: $gpu Without --gpu, the simulator is used."
    echo sim
  fi
}

# Configures unless that has been done, to the end, in this place and for this card.
configure() {
  local backend=$1 folder flags=()
  folder=$(build_folder "$backend")
  [[ $backend != gpu:* ]] || flags=("-DCMAKE_CUDA_ARCHITECTURES=${backend#*:}")
  local wanted="$root ${flags[*]}"
  [[ ! -e $folder/configured || $(<"$folder/configured") != "$wanted" ]] || return 0
  rm -f "$folder/CMakeCache.txt" "$folder/configured"
  ! have ninja || flags+=(-G Ninja)
  limited 0 -- cmake -S "$root" --preset "${backend%:*}" "${flags[@]}" || return
  echo "$wanted" >"$folder/configured"
}

# try_build LOG BACKEND TARGET ['ULIMIT FLAG'...]
try_build() {
  local log=$1 backend=$2 target=$3 folder
  folder=$(build_folder "$backend")
  writable_folder "$folder"
  [[ -e $folder/configured ]] || note "Building for the first time, which takes a while ..."
  require_lock_file "$folder.lock"
  {
    lock 9 && configure "$backend" >"$log" 2>&1 &&
      limited 0 "${@:4}" -- cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$target" >>"$log" 2>&1
  } 9>>"$folder.lock"
}

# The compiler's and CMake's messages, without the build system's.
build_errors() {
  grep -avE '^(\[ *[0-9]+(/[0-9]+|%)\] |FAILED: |ninja: (Entering|build stopped)|g?make(\[[0-9]+\])?: (\*|Entering|Leaving)|-- |Preset CMake|collect2: |: && |cd |ccache )' "$1" |
    grep -avE '^"?/[^ ]*(\+\+|nvcc|ccache)[^ ]* .* -o ' || true
}

# fail_build LOG MESSAGE
fail_build() {
  build_errors "$1" >&2
  rm -f "$build_root/set-up" # a package may have gone missing, so look again next time
  fail "$2"
}

build_or_fail() {
  try_build "$1/log" "$2" "$3" || fail_build "$1/log" "the build failed; ./learn doctor checks the set-up"
}

# build BACKEND TARGET
build() { with_scratch build_or_fail "$@"; }
