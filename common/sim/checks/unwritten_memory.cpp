// Finds reads of device or shared memory that nothing has written, and copies of it to the host.
#include <cstdlib>
#include <cstring>

#include "checks/collectives.hpp"
#include "core/describe.hpp"

namespace sim {
namespace {

// A bit for each byte.
class WrittenBytes {
 public:
  // calloc, because it leaves a large block's pages untouched.
  explicit WrittenBytes(std::size_t bytes)
      : size_(bytes / 8 + 1),
        bits_(static_cast<unsigned char*>(std::calloc(size_, 1)), std::free) {}

  bool has(std::size_t offset) const { return (bits_.get()[offset / 8] >> offset % 8 & 1) != 0; }
  bool has_word(std::size_t offset) const {
    return (bits_.get()[offset / 8] >> offset % 8 & 15) == 15;
  }
  void add_word(std::size_t offset) { bits_.get()[offset / 8] |= 15 << offset % 8; }
  bool has_all(std::size_t bytes) { return (first_gap_ = find(first_gap_, bytes, false)) == bytes; }
  void clear() { set(0, 8 * size_, false); }

  void set(std::size_t offset, std::size_t end, bool is_written) {
    if (!is_written) first_gap_ = std::min(first_gap_, offset);
    while (offset < end) {
      unsigned char& group = bits_.get()[offset / 8];
      if (offset % 8 == 0 && end - offset >= 8) {
        std::memset(&group, is_written ? 0xff : 0, (end - offset) / 8);
        offset += (end - offset) / 8 * 8;
      } else {
        group = is_written ? group | 1 << offset % 8 : group & ~(1 << offset % 8);
        ++offset;
      }
    }
  }

  // The first byte from `offset` that is in this state, or else `end`.
  std::size_t find(std::size_t offset, std::size_t end, bool is_written) const {
    while (offset < end && has(offset) != is_written) {
      offset += offset % 8 == 0 && bits_.get()[offset / 8] == (is_written ? 0 : 0xff) ? 8 : 1;
    }
    return std::min(offset, end);
  }

  template <class Visit>
  void for_each_gap(std::size_t offset, std::size_t end, Visit visit) const {
    while ((offset = find(offset, end, false)) < end) {
      const std::size_t first = std::exchange(offset, find(offset, end, true));
      visit(first, offset);
    }
  }

 private:
  std::size_t size_;
  std::size_t first_gap_ = 0;  // or a place before it
  std::unique_ptr<unsigned char, void (*)(void*)> bits_;
};

class UnwrittenMemory final : public Observer {
 public:
  void on_allocate(Region& region) override {
    if (region.space == Space::kGlobal) written_.make(region, region.bytes);
  }
  void on_free(Region& region) override { written_.drop(region); }

  void on_launch_begin(Launch& launch) override {
    if (device().conditions.tracks_accesses) return launch.listen(this);
    written_.drop_all();  // it may write anything
  }
  void on_launch_end(Launch& launch) override {
    for (const Region* region : launch.shared) written_.drop(*region);
  }
  bool needs_reads_of_input(const Region& region) override {
    WrittenBytes* written = written_.find(region);
    return written != nullptr && !written->has_all(region.bytes);
  }

  void on_block_begin(Block& /*block*/) override {
    for (const Region* region : current_launch->shared) {
      WrittenBytes* written = written_.find(*region);
      written == nullptr ? static_cast<void>(written_.make(*region, region->bytes))
                         : written->clear();
    }
  }

  // Once a block has filled its shared memory, there is nothing more to find there.
  void on_barrier(Block& block) override {
    for (const Region* region : current_launch->shared) {
      if (needs_reads_of_input(*region)) return;
    }
    auto& listeners = block.shared_listeners;
    listeners.erase(std::remove(listeners.begin(), listeners.end(), this), listeners.end());
  }

  void on_access(const Access& access) override {
    WrittenBytes* written = written_.find(access.region);
    if (written == nullptr) return;
    if (access.bytes != 4 || access.offset % 4 != 0) return check_other_size(*written, access);
    if (reads(access.kind) && !written->has_word(access.offset)) report_read(*written, access);
    if (writes(access.kind)) written->add_word(access.offset);
  }

  // The state of never having been written travels with a copy between device buffers.
  void on_copy(Span to, const Span* from, std::size_t bytes) override {
    const WrittenBytes* source =
        from == nullptr || from->region == nullptr ? nullptr : written_.find(*from->region);
    WrittenBytes* target = to.region == nullptr ? nullptr : written_.find(*to.region);
    std::vector<AddressRange> gaps;  // from the start of the copy
    if (source != nullptr) {
      const std::size_t first = from->begin - from->region->begin;
      source->for_each_gap(first, first + bytes, [&](std::size_t begin, std::size_t end) {
        gaps.push_back({begin - first, end - begin});
      });
    }
    if (target != nullptr) {
      const std::size_t first = to.begin - to.region->begin;
      target->set(first, first + bytes, true);
      for (const AddressRange gap : gaps) target->set(first + gap.begin, first + gap.end(), false);
    } else if (!gaps.empty() && (to.region == nullptr || to.region->is_host_visible())) {
      check_output(*from, bytes, gaps);
    }
  }

  void on_library_read(Span from, std::size_t bytes, const std::string& name) override {
    const WrittenBytes* written = written_.find(*from.region);
    const std::size_t first = from.begin - from.region->begin, end = first + bytes;
    const std::size_t gap = written == nullptr ? end : written->find(first, end, false);
    if (gap == end) return;
    Report fault(Kind::kUninitializedRead, here(),
                 text("nothing has written byte ", gap, " of ", name),
                 "fill every input first; the output is an input too, unless beta is 0");
    add_region_notes(fault, *from.region);
    report(fault);
  }

 private:
  // One written byte is enough: a struct may be copied whole, padding and all.
  [[gnu::noinline]] static void check_other_size(WrittenBytes& written, const Access& access) {
    const std::size_t end = access.offset + access.bytes;
    if (reads(access.kind) && written.find(access.offset, end, true) == end)
      report_read(written, access);
    if (writes(access.kind)) written.set(access.offset, end, true);
  }

  // A fill that stops after a pointer's bytes, or after a count of elements, had the wrong size.
  static std::string global_cure(const WrittenBytes& written, std::size_t bytes) {
    const char* usual =
        "cudaMalloc does not clear memory: fill all of it first, with cudaMemcpy, cudaMemset or a "
        "kernel";
    const std::size_t filled = written.find(0, bytes, false);
    const bool is_telling = filled == sizeof(void*) || filled * 4 == bytes || filled * 8 == bytes;
    if (!is_telling || written.find(filled, bytes, true) != bytes) return usual;
    return text(
        usual, ". Only the first ", filled,
        " bytes are filled; a copy's size is n * sizeof(element), not n or sizeof(pointer)");
  }

  [[gnu::noinline]] static void report_read(const WrittenBytes& written, const Access& access) {
    if (access.site.is_write_back != 0) return;
    const bool is_shared = access.region.space == Space::kShared;
    if (is_shared && access.site.is_in_library != 0) return report_read_by_cub(access);
    if (!is_first_fault_at(access.site)) return;
    Report fault(Kind::kUninitializedRead, place_of(access.site),
                 text(who(access.thread), " ", verb_for(access.kind), " ",
                      element_at(access.region, access.address(), &access.site),
                      is_shared ? ", which no thread of its block has written"
                                : ", which nothing has written"),
                 is_shared ? "shared memory starts as rubbish: fill every cell that is read, spare "
                             "ones too, and then call __syncthreads()"
                           : global_cure(written, access.region.bytes));
    add_region_notes(fault, access.region);
    hold_report(Hold::kMayBeSymptom, with_launch(fault));
  }

  // CUB reads the spare cells of its scratch memory, and ignores them. Those of threads that the
  // block lacks are not spare.
  static void report_read_by_cub(const Access& access) {
    const std::optional<dim3> expected = larger_block_expected_at(access);
    if (!expected || !is_first_fault_at(access.site)) return;
    report_in_kernel(
        {Kind::kUninitializedRead, place_of(access.site),
         text("CUB reads the values of threads that do not exist: it expects a block of ",
              *expected, ", but the block is ", current_launch->block),
         "give the collective and the launch the same size of block, from one constant"});
  }

  // A struct's padding is short and recurs; a row's lies beyond its width.
  static void check_output(const Span& from, std::size_t bytes,
                           const std::vector<AddressRange>& gaps) {
    constexpr std::size_t kWidestPadding = 15, kLargestStruct = 64;
    const Region& region = *from.region;
    const bool is_lone = gaps.size() == 1 && (bytes > kLargestStruct || gaps[0].bytes == bytes);
    for (const AddressRange gap : gaps) {
      const std::size_t offset = from.begin - region.begin + gap.begin;
      const bool is_row_padding = region.pitch != 0 && offset % region.pitch >= region.row_bytes &&
                                  gap.bytes <= region.pitch - offset % region.pitch;
      if (is_row_padding || (gap.bytes <= kWidestPadding && !is_lone)) continue;
      if (has_likely_cause()) return;
      Report fault(
          Kind::kUninitializedRead, here(),
          text("this copies ", count_of(gap.bytes, "byte"),
               " that nothing has written to the host, from byte ", offset, " of a ", region.bytes,
               "-byte allocation"),
          "make the grid cover every element, as with (n + block - 1) / block; or copy only "
          "the part that was written");
      add_region_notes(fault, region);
      return report(as_warning(fault));
    }
  }

  PerContents<WrittenBytes> written_;  // none where every byte counts as written
};

SIM_OBSERVER(UnwrittenMemory)

}  // namespace
}  // namespace sim
