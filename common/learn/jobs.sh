# shellcheck shell=bash
# Work that leaves no process and no file behind, however ./learn ends. A shell runs its EXIT trap at
# once only while it is in `wait`, so all that may take long is started in the background.

stop_jobs() {
  local job
  for job in $(jobs -pr); do kill "$job" 2>/dev/null || true; done
  wait 2>/dev/null
}

# Removes the folder once this shell and all that it starts have ended, which closes descriptor 6. An
# EXIT trap is not enough: a signal can come while the trap runs, and cut it short. The remover is a
# grandchild, because after a signal bash's `wait` may wait for every child.
remove_at_end() {
  exec 6> >(
    trap '' HUP INT TERM
    { cat; rm -rf -- "$1"; } <&0 &>/dev/null &
  )
  wait $!
}

# Sets scratch to a temporary folder that lasts as long as this shell. The name comes first, so that
# the folder never exists with nothing to remove it.
make_scratch() {
  local refusal
  scratch=$(mktemp --dry-run 2>&1) || set_up_fault "$scratch"
  scratch=$(realpath --canonicalize-missing -- "$scratch")
  remove_at_end "$scratch"
  trap 'stop_jobs; rm -rf -- "$scratch"' EXIT
  refusal=$(mkdir -m 700 -- "$scratch" 2>&1) || set_up_fault "$refusal"
}

# with_scratch FUNCTION ARGUMENT... gives the function a temporary folder as its first argument.
# Status 2 is an error and not a verdict, so it ends the caller too.
with_scratch() {
  local status=0
  (
    trap '' INT # the parent hears Ctrl-C, and stops this shell
    make_scratch
    "$1" "$scratch" "${@:2}"
  ) &
  wait $! || status=$?
  ((status < 2)) || exit "$status"
  return "$status"
}

# limited SECONDS 'ULIMIT FLAG'... -- PROGRAM... runs the program in a process group that ends with
# it. 0 seconds means no limit. A limit that is lower already stays as it is.
limited() {
  local group status=0
  (
    seconds=$1
    while shift && [[ $1 != -- ]]; do ulimit "${1% *}" "${1#* }" 2>/dev/null || true; done
    ulimit -c 0
    exec timeout --kill-after=2 "$seconds" "${@:2}"
  ) </dev/null &
  group=$!
  wait "$group" 2>/dev/null || status=$?
  kill -KILL -- "-$group" 2>/dev/null || true
  return "$status"
}

require_lock_file() { { : >>"$1"; } 2>/dev/null || set_up_fault "cannot write $(shown "$1")"; }

# Waits for any other ./learn that has the file open under this descriptor.
lock() {
  flock --nonblock "$1" && return
  note "Waiting for another ./learn to finish ..."
  limited 0 -- flock "$1"
}
