# shellcheck shell=bash disable=SC2154  # build_root is learn's constant
# The commands that build a program and hand over to it: run, try and test.

command_run() {
  (($# > 1)) || fail "name a lesson, as in: ./learn run 01"
  local lesson backend
  lesson=$(find_lesson "$2")
  backend=$(choose_backend "$1")
  build "$backend" "$lesson"
  writable_folder "$build_root/pictures"
  GRID_PICTURES=$(shown "$build_root/pictures") exec "$(build_folder "$backend")/bin/$lesson" "${@:3}"
}

# Prints the source files among the words of ./learn try, and the headers that they include.
program_sources() {
  local flags=() files=() file
  while (($# > 0)) && [[ $1 != -- ]]; do
    case $1 in
      -[ID]) flags+=("$1${2-}") && shift ;;
      -[ID]*) flags+=("$1") ;;
      *.cu | *.cuh | *.cpp | *.cc | *.cxx) [[ ! -f $1 ]] || files+=("$1") ;;
    esac
    shift || break
  done
  for file in "${files[@]}"; do
    echo "$file"
    included_files "$file" "${flags[@]}"
  done
}

# prepare_try BACKEND WORD... builds what the words' program needs, and leaves in the array try_words
# what to give sim-try. It exits as a compiler would if a source file is not plain text.
prepare_try() {
  local backend=$1 sources fault
  shift
  mapfile -t sources < <(program_sources "$@")
  fault=$(text_fault "${sources[@]}")
  if [[ -n $fault ]]; then
    note "$fault"
    exit 1
  fi
  build "$backend" sim_try
  try_words=("$@")
  # A header of the course's brings the course's library.
  if ((${#sources[@]} > 0)) && grep -qx '[^/]*\.hpp' <(realpath -m --relative-base="$root/common" -- "${sources[@]}"); then
    build "$backend" course
    try_words=(--library "$(build_folder "$backend")/common/libcourse.a" "$@")
  fi
}

command_try() {
  (($# > 1)) || fail "name a file, as in: ./learn try my_kernel.cu"
  [[ $1 != gpu ]] || fail "try runs on the simulator. For the GPU: nvcc -arch=native FILE.cu && ./a.out"
  local backend try_words
  backend=$(choose_backend "${1:-sim}")
  prepare_try "$backend" "${@:2}"
  exec "$(build_folder "$backend")/bin/sim-try" "${try_words[@]}"
}

command_test() {
  local backend jobs=1
  backend=$(choose_backend "$1")
  note "Building the tests. The first time, that takes some minutes ..."
  build "$backend" tests
  # One at a time on a GPU: a lesson at its default size may need most of a small card's memory.
  [[ $backend == gpu:* ]] || jobs=${CTEST_PARALLEL_LEVEL:-$(nproc)}
  exec ctest --test-dir "$(build_folder "$backend")" --output-on-failure --no-tests=error -j "$jobs" "${@:2}"
}
