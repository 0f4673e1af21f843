# shellcheck shell=bash disable=SC2154  # root is learn's constant
# ./learn debug: opens gdb on a program, or on the smallest case that an answer fails.

# prepare_answer SCRATCH EXERCISE FILE builds the target debug_EXERCISE, and prints the failing case.
prepare_answer() {
  local scratch=$1 exercise=$2 file=$3
  judge "$scratch" sim "$exercise" "$file"
  case $(last_field "$scratch" outcome) in
    missing | does-not-compile | includes-solution)
      field "$scratch" report >&2
      return 1
      ;;
    passed) note "$(shown "$file") passes, so every case will run." ;;
    *) last_field "$scratch" case ;;
  esac
  build_or_fail "$scratch" sim "debug_$exercise"
}

command_debug() {
  [[ $1 != gpu && $1 != fast ]] || fail "debug runs on the simulator with its checks, so leave out --$1"
  shift
  (($# > 0)) || fail "name a file or an exercise, as in: ./learn debug my_kernel.cu"
  local file=$1 exercises name label try_words
  mapfile -t exercises < <(all_exercises)
  choose_backend sim >/dev/null
  have gdb || { have apt-get && apt_install gdb; } || fail "debugging needs gdb. On Debian and Ubuntu: sudo apt-get install gdb"

  # A file is an answer if it has an exercise's full name.
  if name=$(pick "$file" "${exercises[@]}") && [[ ! -f $file || ${file##*/} == "$name.cu" ]]; then
    (($# == 1)) || fail "an exercise is debugged alone, with no flag but --seed"
    [[ $file == */* || -f $file ]] || file=$(answer_file "$name")
    choose_checkers sim >/dev/null
    label=$(
      trap stop_jobs EXIT
      with_scratch prepare_answer "$name" "$(realpath --canonicalize-missing -- "$file")"
    ) || exit
    [[ -z $label ]] || note "Running only the smallest failing case: $label"
    GRID_ONLY_CASE=$label exec bash "$root/common/sim/driver/sim_gdb.sh" \
      "$(build_folder sim)/bin/debug_$name" --abort --out /dev/null
  fi
  [[ -f $file || $file == *.* || $file == -* ]] || fail "there is no file or exercise '$file'"
  prepare_try sim "$@"
  exec "$(build_folder sim)/bin/sim-try" --debug "${try_words[@]}"
}
