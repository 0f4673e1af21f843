#!/usr/bin/env bash
# Uses the course as a stranger would: from the source archive, in a path with spaces and Cyrillic
# letters, and not as root. It needs the starters as shipped, and ./learn test --sim first.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/learn/expect.sh
source tests/learn/expect.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
copy="$scratch/мой курс (CUDA)"

cpack --config build/sim/CPackSourceConfig.cmake -B "$scratch/archive" >/dev/null
mkdir "$copy" "$scratch/tmp"
tar -xzf "$scratch"/archive/*.tar.gz -C "$copy" --strip-components=1
holds "the archive holds no build" test ! -e "$copy/build"

# Git for Windows converts line endings unless the repository forbids it.
git clone -q -c core.autocrlf=true "file://$PWD" "$scratch/clone"
fails '^$' grep -rIl --exclude-dir=.git $'\r$' "$scratch/clone"
output=$(git -C "$scratch/clone" ls-files -z | (cd "$copy" && xargs -0 ls 2>&1 >/dev/null)) || true
holds "the archive holds every file of the repository" test -z "$output"

cmake --install build/sim --prefix "$scratch/installed" >/dev/null
succeeds 'Recorded earlier.*Wrote|Wrote.*Recorded earlier' env -C "$scratch" installed/bin/04_images

output=$(ninja -C build/sim -t inputs tests)
lacks "^$PWD/exercises/"

as_learner=()
if ((EUID == 0)); then
  chown -R nobody "$scratch"
  as_learner=(setpriv --reuid=nobody --regid=nogroup --clear-groups env "HOME=$scratch")
fi
for part in signals running exercises limits projects teaching notebook updating; do
  holds "$part.sh" "${as_learner[@]}" env -C "$copy" -u GRID_WERROR CUDA_VISIBLE_DEVICES= TMPDIR="$scratch/tmp" \
    bash "tests/learn/$part.sh"
done
output=$(find "$scratch/tmp" -mindepth 1 -maxdepth 1 -name 'tmp.*')
holds "./learn leaves no temporary files" test -z "$output"
summary distribution
