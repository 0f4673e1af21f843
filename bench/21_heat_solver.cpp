#include "bench/entry.hpp"
#include "lessons/21_heat_solver/cpu.hpp"
#include "lessons/21_heat_solver/step.cuh"

using namespace course;

namespace {

constexpr float kRate = 0.125f;

void heat(const Entry& entry, int side) {
  const Box box{side, side, side};
  const std::vector<float> before = random_floats(box.cells(), 1);
  DeviceBuffer<float> now(before), next(box.cells());

  Contest contest(entry.job, format("%d x %d x %d", side, side, side));
  contest.bytes = now.bytes() + next.bytes();
  contest.reset = [&] { next.poison(); };
  contest.check = [&] { return check_step(before, next.download(), box, kRate); };
  contest.ours = [&] {
    Solid solid{box, kRate, {now.data(), now.size()}, {next.data(), next.size()}};
    step_in_fours(solid, nullptr);
  };
  entry.hold(contest);
}

int run(int argc, char** argv) {
  Bench bench("21_heat_solver", argc, argv);
  heat({bench, "heat", 0.85}, 512);
  heat({bench, "heat_ragged"}, 401);
  heat({bench, "heat_tenth"}, 236);

  Sweep sweep(bench, "heat", "cells");
  for (const int side : {64, 101, 128, 200, 255, 320, 401}) {
    heat({sweep, "heat", 1.0 * side * side * side}, side);
  }
  sweep.add_mean("heat_sweep");
  sweep.add_worst("heat_worst");
  return bench.finish();
}

}  // namespace

int main(int argc, char** argv) { return run_lesson(run, argc, argv); }
