# shellcheck shell=bash
# Checks many small files at the cost of a few. bundles.py joins them.

# Usage: check_bundle FUNCTION BUNDLE FILE...
# Only a file by itself can fail, so every message names a real line, and a clash of names is harmless.
check_bundle() {
  local check=$1 bundle=$2 file status=0
  shift 2
  if (($# > 1)); then
    ! "$check" "$1" "$bundle" >/dev/null || return 0
    echo "checking one by one: $*"
  fi
  for file in "$@"; do "$check" "$file" "$file" || status=1; done
  return $status
}
export -f check_bundle

# Usage: check_in_bundles (nvcc | tidy) FOLDER FUNCTION < FILE_NAMES
# Calls FUNCTION FILE SOURCE, which is to check SOURCE as it would FILE.
check_in_bundles() {
  python3 .ci/bundles.py "$1" "$2" | xargs -r -L 1 -P "$(nproc)" bash -c 'check_bundle "$@"' check "$3"
}
