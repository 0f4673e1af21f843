// Finds the host's calls on memory from a kernel's malloc or new, which only kernels may use.
#include "core/describe.hpp"

namespace sim {
namespace {

class DeviceHeapUse final : public Observer {
 public:
  void on_copy(Span to, const Span* from, std::size_t /*bytes*/) override {
    for (const Region* region : {to.region, from == nullptr ? nullptr : from->region}) {
      check(region, Kind::kInvalidCopy, "the host copies or fills",
            "let a kernel copy it to or from a buffer from cudaMalloc");
    }
  }

  // A kernel's own free has taken the block off the heap by now.
  void on_free(Region& region) override {
    check(&region, Kind::kInvalidCall, "the host frees", "free it in a kernel");
  }

 private:
  static void check(const Region* region, Kind kind, const char* deed, const char* cure) {
    if (device().heap.blocks.count(region) == 0) return;
    Report fault(kind, here(), text(deed, " memory that came from a kernel's malloc or new"), cure);
    add_region_notes(fault, *region);
    report(fault);
  }
};

SIM_OBSERVER(DeviceHeapUse)

}  // namespace
}  // namespace sim
