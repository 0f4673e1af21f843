#!/usr/bin/env bash
# The cells of docs/colab.ipynb. run.sh starts this in a copy of the course, with no GPU in sight.
set -euo pipefail
# shellcheck source=tests/learn/expect.sh
source tests/learn/expect.sh

course=$PWD answer=$PWD/exercises/01a_distance.cu starter=$PWD/tests/exercises/starters/01a_distance.cu
own=$(mktemp -d)
cp "$answer" "$own/earlier.cu"
trap 'cp "$own/earlier.cu" "$answer"; rm -rf "$own"' EXIT
cells() { python3 "$course/tests/learn/notebook.py" "$@"; }
set_up_from() { cells "COURSE = \"\"=>COURSE = \"$1\"" set-up; }

fails '^$' grep '"output_type"' docs/colab.ipynb

# A stand-in for the course, in each form that the first cell takes.
cd "$own"
mkdir "my course" && echo 'the script' >"my course/learn"
tar -czf with_folder.tar.gz "my course"
tar -czf flat.tgz -C "my course" learn
tar -czf other.tgz earlier.cu
python3 -m zipfile -c course.zip "my course"
git -C "my course" init -q && git -C "my course" add learn
git -C "my course" -c user.name=learner -c user.email=learner@localhost commit -qm "The course"
fails 'Set COURSE' cells set-up
fails 'cannot clone' set_up_from absent
fails 'does not hold the course' set_up_from other.tgz
for source in with_folder.tar.gz flat.tgz course.zip "file://$own/my course"; do
  succeeds 'The course is in' set_up_from "$source"
  holds "$source gives a script that can be run" test -x grid-of-one/learn
  echo 'my work' >grid-of-one/learn
  succeeds 'The course is in' set_up_from "$source"
  holds "running the cell again changes nothing" grep -q 'my work' grid-of-one/learn
  rm -rf grid-of-one
done

ln -s "$course" grid-of-one
cp "$starter" "$answer"
succeeds 'simulator.*// 01b' cells set-up lesson exercise next
holds "the cell holds the starter" cmp "$answer" "$starter"

# Only what the cell did not write itself is kept, so there is one copy.
echo '// written in an editor' >>"$answer"
succeeds 'kept as exercises/kept/01a.*01a_distance.*passe' cells set-up exercise \
  '// YOUR CODE (about 2 lines):=>distance_kernel<<<1, n>>>(x, y, distance); //' \
  '// YOUR CODE=>distance[threadIdx.x] = hypotf(x[threadIdx.x], y[threadIdx.x]); //' exercise
holds "one copy is kept" test "$(grep -c 'kept as' <<<"$output")" = 1
holds "the copy is of the edited file" grep -rq 'written in an editor' "$course/exercises/kept"
fails 'no exercise 1a' cells set-up '"01a"=>"1a"' exercise

summary notebook
