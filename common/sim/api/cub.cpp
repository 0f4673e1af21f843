// What the headers in include/cub/ call.
#include "api/call.hpp"

namespace sim {

extern "C" void sim_report_short_storage(std::size_t given, std::size_t needed) {
  if (!kChecked) return;
  const DeviceLock lock(device().mutex);
  report(
      {Kind::kInvalidCall, here(),
       text("CUB is given ", count_of(given, "byte"), " of temporary storage, but needs ", needed),
       "make the same call with a null pointer first, which only sets the size"});
}

}  // namespace sim
