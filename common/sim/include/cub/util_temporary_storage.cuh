// Given too little temporary storage, CUB returns an error that few programs look at, and does
// nothing. That is this header's one use of CubDebug, which here reports it too.
#pragma once

#include <cub/util_debug.cuh>
#include <cub/util_namespace.cuh>

#ifdef __CUDA_ARCH__
#include_next <cub/util_temporary_storage.cuh>
#else
extern "C" void sim_report_short_storage(size_t given, size_t needed);

#pragma push_macro("CubDebug")
#undef CubDebug
#define CubDebug(error) (sim_report_short_storage(temp_storage_bytes, bytes_needed), (error))
#include_next <cub/util_temporary_storage.cuh>
#pragma pop_macro("CubDebug")
#endif
