#!/usr/bin/env bash
# Usage: .ci/arm.sh [REGEX]
# Builds the checked simulator for Arm Linux, and runs a sample of its tests under qemu.
# Given a regular expression, it runs the tests that match instead, as far as they have been built.
set -euo pipefail
cd "$(dirname "$0")/.."
build=build/arm

any_of() { (IFS='|' && echo "($*)"); }

# One for each kind of fault that these programs have.
mistakes=$(any_of host_global_in_kernel spin_on_later_block host_reads_device_result barrier_in_both_branches \
  host_array_to_kernel pinned_freed_with_delete copy_direction_flipped grid_y_over_limit float4_at_odd_offset \
  async_copy_read_early no_tail_guard transpose_no_barrier recursion_outgrows_stack accumulator_never_zeroed \
  free_inside_loop negative_float_to_unsigned leak_every_frame memset_with_float_value two_extern_shared_arrays \
  stale_error_blames_launch)
host_faults=$(any_of division_by_zero plain_division endless_loop huge_vector null_pointer recursion)
sample=$(any_of "sim.mistakes.$mistakes.bad" "sim.mistakes.(same_on_both_sides|busy_host_thread).good" \
  "sim.broken.host.$host_faults" "sim.recorded.(casts|int_division|shifts)" sim.libraries.narrow_floats sim_endings \
  test_07_reduction)
page_sample='sim.mistakes.(host_reads_device_result|transpose_no_barrier).bad'

run_tests() { ctest --test-dir $build --output-on-failure --no-tests=error -j "$(nproc)" -R "$1"; }

cmake --preset sim -G Ninja -B $build --toolchain "$PWD/.ci/arm.cmake"
ninja -C $build --quiet -j "$(nproc)" sim_try sim_endings test_07_reduction
run_tests "${1:-^$sample$}"

export QEMU_PAGESIZE=65536
loader_output=$(.ci/qemu.sh -E LD_SHOW_AUXV=1 $build/bin/sim_endings crashes)
grep -E "AT_PAGESZ: +$QEMU_PAGESIZE" <<<"$loader_output"
run_tests "^($page_sample)$"
