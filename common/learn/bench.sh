# shellcheck shell=bash disable=SC2154  # root and build_root are learn's constants
# Runs each program of bench/, and gathers their rows into two tables and their charts.

command_bench() {
  local backend=$1 folder=$build_root/bench gpu program table status=0
  shift
  if (($# == 2)) && [[ $1 == --output ]]; then
    folder=$2
  elif (($# > 0)); then
    fail "bench takes only --output FOLDER, and got '$*'"
  fi
  [[ ${backend:-gpu} == gpu ]] || fail "bench needs a GPU: the simulator's times say nothing about one"
  set_up
  gpu=$(find_gpu) || fail "bench needs a GPU: $gpu Our results are in docs/results/README.md."
  if ! mkdir -p -- "$folder" 2>/dev/null || [[ ! -w $folder ]]; then fail "cannot write in '$folder'"; fi
  build "gpu:${gpu%% *}" bench

  make_scratch
  echo "On ${gpu#* }. A ratio is the peer's time over ours, so more is better."
  for program in "$build_root"/gpu/bin/bench_*; do
    "$program" --csv "$scratch/${program##*/}.summary" --sweeps "$scratch/${program##*/}.sweeps" || status=1
  done
  ((status == 0)) || fail "a contest did not finish, so nothing was written"
  for table in summary sweeps; do awk 'NR == 1 || FNR > 1' "$scratch"/*."$table" >"$folder/$table.csv"; done
  echo "Wrote $(shown "$folder/summary.csv") and sweeps.csv"

  if have gnuplot; then
    (cd -- "$folder" && gnuplot "$root/bench/chart.gnuplot" && gnuplot "$root/bench/sweeps.gnuplot")
    echo "Wrote $(shown "$folder/ratios.svg") and sweeps.svg"
  else
    echo "Install gnuplot for charts as well."
  fi
}
