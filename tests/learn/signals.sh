#!/usr/bin/env bash
# However a command is ended, and at whatever moment, its temporary folder goes.
set -euo pipefail
# shellcheck source=tests/learn/expect.sh
source tests/learn/expect.sh

own=$(mktemp -d)
trap 'rm -rf "$own"' EXIT
mkdir "$own/tmp"
is_empty() { [[ -z $(ls -A "$own/tmp") ]]; }

# ended_after COMMAND SIGNAL signals the shell that holds the folder, straight after it runs COMMAND.
ended_after() (
  # shellcheck source=common/learn/output.sh
  source common/learn/output.sh
  # shellcheck source=common/learn/jobs.sh
  source common/learn/jobs.sh
  export TMPDIR=$own/tmp
  # shellcheck disable=SC2317  # with_scratch calls it
  work() { touch "$1/verdict"; }
  # The function of that name is called at its moment, and says so in a file.
  if [[ $1 == stop_jobs ]]; then
    eval "stop_jobs() { : >\"\$own/reached\"; kill -$2 \$BASHPID; }"
  else
    eval "$1() { command $1 \"\$@\"; : >\"\$own/reached\"; kill -$2 \$BASHPID; }"
  fi
  with_scratch work
)

# As the folder is made, during the work, and as the trap that removes the folder begins.
for moment in mkdir touch stop_jobs; do
  for signal in TERM HUP KILL; do
    ended_after "$moment" "$signal" 2>/dev/null &
    wait $! || true
    holds "$moment is reached" rm "$own/reached"
    holds "$signal after $moment leaves no folder" eventually is_empty
  done
done
summary signals
