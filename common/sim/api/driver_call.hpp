// What the driver API's calls share. Each checks the context, and then does as the runtime does.
#pragma once

#include <set>

#include "api/call.hpp"
#include "cuda.h"

// Contexts share the card's memory and streams. They are never deleted, so that a late use is
// found.
struct CUctx_st {
  int holders = 0;
  std::set<sim::Address> allocations;
  std::set<CUmodule> modules;
};

namespace sim {

// For a call that needs only cuInit, and for one that needs a context too. Neither changes what
// cudaGetLastError returns.
CUresult driver_query(const char* call, Body<> body);
CUresult driver_call(const char* call, Body<> body);
// Only within driver_call.
CUctx_st& current_context();

cudaError_t refuse_call(CUresult error, const std::string& problem, const std::string& cure);

inline void* pointer_to(CUdeviceptr address) { return reinterpret_cast<void*>(address); }

struct LoadedImage {
  void* library = nullptr;           // from dlopen; null if the image is damaged
  const ModuleCode* code = nullptr;  // null if it has no kernel and no variable
};
// Each load has its own copy of the variables, which stays until the program ends.
LoadedImage load_image(const char* image);

// The kernel's function on the host, if it belongs to a module of the current context.
cudaError_t with_function(const char* call, CUfunction function, Body<const void*> body);

}  // namespace sim
