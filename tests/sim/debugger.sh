#!/usr/bin/env bash
# Types at gdb, as a learner would. Usage: debugger.sh PATH_OF_SIM_TRY
set -euo pipefail
sim_try=$1
cd "$(dirname "$0")/../.."
# shellcheck source=tests/learn/expect.sh
source tests/learn/expect.sh
command -v gdb >/dev/null || exit 77 # skipped

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/my files" "$scratch/tmp"
cd "$scratch/my files"
export TMPDIR=$scratch/tmp

cat >helper.cu <<'CUDA'
__device__ float fetch(const float* from, int at) {
  return from[at];
}
__device__ void wait_for_block() {
  __syncthreads();
}
CUDA
cat >main.cu <<'CUDA'
__device__ float fetch(const float* from, int at); __device__ void wait_for_block();
__global__ void reverse(float* out, int n, int shift) {
  __shared__ float tile[8];
  extern __shared__ int spare[];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = spare[threadIdx.x] = i;
  __syncthreads();
  const float pair[2] = {tile[7 - threadIdx.x], 0.5f};
  out[i] = pair[0] + pair[1];
  if (i == 13 && shift != 0) out[i] = fetch(out, i + shift);
  wait_for_block();
}
int main(int argc, char** argv) {
  const int count = 24, shift = argc > 1 ? atoi(argv[1]) : 0;
  float* out;
  cudaMalloc(&out, (count + 1) * sizeof(float));
  reverse<<<3, 8, 32>>>(out, count, shift);
  cudaFree(out);
}
CUDA

# Usage: session 'COMMAND;COMMAND...' WORD...
session() { tr ';' '\n' <<<"$1" | "$sim_try" --debug main.cu helper.cu "${@:2}"; }
shows() { holds "gdb should print /$1/" grep -qE -- "$1" <<<"$output"; }

# A read of unwritten memory is reported only after the launch, but stops its thread at once.
succeeds 'error: uninitialized-read.*thread \(5,0,0\) of block \(1,0,0\)\]' session \
  'print at;print threadIdx;up;info args;print i;print pair;print tile;print *spare@3;next;next;set args 99;run;print at' -- 11
shows 'fetch \(.*at=24\) at helper.cu:2'
shows '= \{x = 5, y = 0, z = 0\}'
shows 'n = 24'
shows '[$]3 = 13$'
shows '= \{10, 0.5\}'
shows '= \{8, 9, 10, 11, 12, 13, 14, 15\}'
shows '= \{8, 9, 10\}'
shows '(^| )11[[:space:]]+wait_for_block'
shows 'error: out-of-bounds'
shows '[$]7 = 112$'

# Every other thread passes the breakpoint at line 6 while this one waits at the barrier.
succeeds 'exited normally' session \
  'break main.cu:17;run;print count;break main.cu:5 if threadIdx.x == 2 && blockIdx.x == 1;continue;break main.cu:6;next;next;next;next;print i;print pair[0];continue;delete;continue'
shows '[$]1 = 24$'
shows '[[:space:]]7[[:space:]]+__syncthreads'
shows '[[:space:]]8[[:space:]]+const float pair'
shows '[[:space:]]9[[:space:]]+out\[i\] = pair'
shows '[$]2 = 10$'
shows '[$]3 = 13$'
holds "breakpoints should stop other threads again afterwards" test "$(grep -c 'Breakpoint 3, ' <<<"$output")" = 2

# The line has no code but a call, which is inlined.
succeeds 'Breakpoint 1, reverse .*main.cu:11.*wait_for_block \(\) at helper.cu:5.*the thread has ended' session \
  'break main.cu:11 if threadIdx.x == 2;run;step;next;next;next;next'

holds "no temporary file should be left" test -z "$(ls -A "$TMPDIR")"
summary debugger
