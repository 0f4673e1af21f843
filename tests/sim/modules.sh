#!/usr/bin/env bash
# Tests modules that are files, and faults in modules. Usage: modules.sh PATH_OF_SIM_NVCC
set -euo pipefail
nvcc=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Usage: expect STATUS PATTERN COMMAND...
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output =~ $2 ]] && return
  printf '%s\nshould end with %s and say: %s\nbut it ended with %s and said:\n%s\n' "${*:3}" "$1" "$2" "$status" "$output"
  exit 1
}

cat >count.cu <<'CUDA'
extern "C" __global__ void count(int* cells) {
  cells[threadIdx.x] = threadIdx.x;
}
CUDA
cat >load.cpp <<'CPP'
#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <string>

// Usage: load THREADS (FILE | NAME SOURCE)
int main(int argc, char** argv) {
  CUcontext context;
  CUmodule module;
  if (cuInit(0) || cuCtxCreate(&context, nullptr, 0, 0)) return 2;
  if (argc == 3) {
    if (cuModuleLoad(&module, argv[2])) return 3;
  } else {
    nvrtcProgram program;
    size_t bytes = 0;
    const char* option = "-arch=sm_90";
    nvrtcCreateProgram(&program, argv[3], argv[2], 0, nullptr, nullptr);
    if (nvrtcCompileProgram(program, 1, &option) || nvrtcGetCUBINSize(program, &bytes)) return 4;
    std::string cubin(bytes, ' ');
    if (nvrtcGetCUBIN(program, cubin.data()) || cuModuleLoadData(&module, cubin.data())) return 3;
  }
  CUfunction count;
  CUdeviceptr cells;
  void* arguments[] = {&cells};
  int last = 0;
  cuModuleGetFunction(&count, module, "count");
  cuMemAlloc(&cells, 4 * sizeof last);
  cuLaunchKernel(count, 1, 1, 1, std::stoi(argv[1]), 1, 1, 0, nullptr, arguments, nullptr);
  cuMemcpyDtoH(&last, cells + 3 * sizeof last, sizeof last);
  std::printf("last is %d\n", last);
}
CPP
"$nvcc" -fatbin count.cu
"$nvcc" load.cpp -lcuda -lnvrtc -o load

expect 0 '^last is 3$' ./load 4 count.fatbin
expect 1 'count.cu:2: error: out-of-bounds.*load.cpp:29' ./load 5 count.fatbin
expect 1 '^my "own"; kernel.cu:2: error: out-of-bounds' ./load 5 'my "own"; kernel.cu' "$(<count.cu)"
expect 1 '^sure.cu:1: error: assert' ./load 4 sure.cu 'extern "C" __global__ void count(int* cells) { assert(!cells); }'

head -c 999 count.fatbin >short.fatbin
expect 3 'load.cpp:13: error: .*not a whole module' ./load 4 short.fatbin
printf '.version 9.0\n.target sm_90\n' >real.ptx
expect 1 'load.cpp:13: error: .*cannot load PTX text' ./load 4 real.ptx
printf '\177ELF' >real.cubin
expect 1 'cannot load a real cubin' ./load 4 real.cubin
expect 1 'makes no PTX' "$nvcc" -ptx count.cu -o -

echo 'int main() { return cuInit(0); }' >forgetful.cpp
expect 1 'cuInit.* not declared|undeclared identifier .cuInit' "$nvcc" -c forgetful.cpp
