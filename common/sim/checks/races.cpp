// The race rule: two accesses to one byte race if either writes, they are not both atomic within a
// scope that holds both threads, and neither is ordered before the other.
#include <set>

#include "checks/race_report.hpp"
#include "core/describe.hpp"

namespace sim {
namespace {

class Races final : public Observer {
 public:
  void on_launch_begin(Launch& launch) override {
    is_listening_ = device().conditions.tracks_accesses;
    if (!is_listening_) return;
    launch.listen(this);
    ordering_.begin_launch();
  }

  void on_launch_end(Launch& launch) override {
    for (const auto& [site, fault] : std::exchange(doubtful_races_, {})) {
      if (excused_sites_.count(site) == 0) report_race(fault);
    }
    excused_sites_.clear();
    raced_regions_.clear();
    for (const Region* region : launch.shared) shadows_.drop(*region);
  }

  void on_free(Region& region) override { shadows_.drop(region); }
  bool needs_reads_of_input(const Region& /*region*/) override { return false; }
  void on_block_begin(Block& block) override { ordering_.begin_block(block); }
  void on_turn(Block& block) override { ordering_.begin_turn(block); }
  void on_fence(Thread& thread, unsigned flags) override { ordering_.fence(thread, flags); }

  void on_barrier(Block& block) override {
    if (is_listening_) ordering_.pass_barrier(block);
  }

  void on_phase_step(Thread& thread, const Phase& phase, PhaseStep step) override {
    if (!is_listening_) return;
    step == PhaseStep::kPass ? ordering_.pass(thread, phase) : ordering_.arrive(thread, phase);
  }

  void on_warp_call(Block& block, unsigned warp, unsigned lanes) override {
    if (block.thread_at(warp, __builtin_ctz(lanes)).call.op == WarpOp::kSync)
      ordering_.sync_warp(block, warp, lanes);
  }

  void on_access(const Access& access) override {
    const bool is_shared = access.region.space == Space::kShared;
    if (access.kind == AccessKind::kRead) {
      if (is_shared) return check<true, AccessKind::kRead>(access);
      if (access.region.space != Space::kConstant) check<false, AccessKind::kRead>(access);
    } else if (access.kind == AccessKind::kWrite) {
      is_shared ? check<true, AccessKind::kWrite>(access)
                : check<false, AccessKind::kWrite>(access);
    } else {
      is_shared ? check<true, AccessKind::kAtomicUpdate>(access)
                : check<false, AccessKind::kAtomicUpdate>(access);
      if ((access.flags & kSeesValue) != 0) ordering_.read_atomic(access);
      if (writes(access.kind)) ordering_.write_atomic(access);
    }
  }

  // The read-only cache is not kept up to date, so no barrier helps.
  void on_cached_read(const Access& access) override {
    const Chunk& chunk = shadow_of(access.region).chunks[access.offset / Chunk::kBytes];
    for (const Plane plane : {kWrite, kLatest}) {
      const Record earlier = chunk.get(plane, chunk.cell_at(access.offset));
      if (!writes(earlier.kind()) || ordering_.block_of(earlier) == 0) continue;
      if (!raced_regions_.insert(&access.region).second) return;
      Report fault(Kind::kRace, place_of(access.site),
                   text(who(access.thread), " reads ", element_at(access.region, access.address()),
                        " with __ldg or a texture, but this launch has written it, so the value "
                        "may be stale"),
                   "use those only for data that the whole launch leaves alone; read this with a "
                   "plain load");
      fault.other_party = {place_of(site_with_id(earlier.site())), "the write is here"};
      report_race(with_launch(fault));
    }
  }

 private:
  struct Cell {
    Chunk& chunk;
    std::size_t index, offset;

    Record operator[](Plane plane) const { return chunk.get(plane, index); }
    [[gnu::always_inline]] void set(Plane plane, Record record) const {
      chunk.set(plane, index, record);
    }
  };

  Shadow& shadow_of(const Region& region) {
    Shadow* shadow = shadows_.find(region);
    return shadow != nullptr ? *shadow : shadows_.make(region, region.bytes);
  }

  // kSort is a plain read, a plain write, or stands for every atomic.
  template <bool kIsShared, AccessKind kSort>
  [[gnu::noinline]] void check(const Access& access) {
    const Record now = Record::of(access, ordering_.now());
    Chunk* const chunks = shadow_of(access.region).chunks.data();
    const std::size_t offset = access.offset;
    // Nearly every access is of one whole word.
    if (Chunk& chunk = chunks[offset / Chunk::kBytes];
        access.bytes == 4 && offset % 4 == 0 && chunk.cell_bytes() == 4) {
      return check_cell<kIsShared, kSort>(access, {chunk, offset % Chunk::kBytes / 4, offset}, now);
    }
    check_cells<kIsShared, kSort>(access, chunks, now);
  }

  template <bool kIsShared, AccessKind kSort>
  [[gnu::noinline]] void check_cells(const Access& access, Chunk* chunks, Record now) {
    for (std::size_t offset = access.offset, end = offset + access.bytes; offset < end;) {
      Chunk& chunk = chunks[offset / Chunk::kBytes];
      chunk.fit(offset, end - offset);
      check_cell<kIsShared, kSort>(access, {chunk, chunk.cell_at(offset), offset}, now);
      offset += chunk.cell_bytes();
    }
  }

  template <bool kIsShared, AccessKind kSort>
  [[gnu::always_inline]] void check_cell(const Access& access, const Cell cell, Record now) {
    const Thread& thread = access.thread;
    const auto is_ordered = [&](Record earlier) {
      return ordering_.is_plainly_ordered(earlier, thread, kIsShared);
    };
    if (is_atomic(kSort) && access.kind == AccessKind::kAtomicCompare)
      excuse_preceding_load(cell, thread);
    if (!is_ordered(cell[kWrite])) resolve_conflict(access, cell, cell[kWrite], now);
    const Record latest = cell[kLatest], farthest = cell[kFarthest];
    const bool follows_latest = is_ordered(latest), follows_farthest = is_ordered(farthest);
    if (!follows_latest && may_conflict<kSort>(latest, now, thread))
      resolve_conflict(access, cell, latest, now);
    if (!follows_farthest && may_conflict<kSort>(farthest, now, thread))
      resolve_conflict(access, cell, farthest, now);

    if (kSort == AccessKind::kWrite) {
      cell.set(kWrite, now);
      // The writer's own load stays, to show a later report that this was an update.
      if (latest.time != 0 && !is_own_load(latest, thread)) cell.set(kLatest, {});
      if (farthest.time != 0) cell.set(kFarthest, {});
    } else {
      // This may replace an ordered access of its own kind, since whatever races with that one
      // races with this one too.
      const bool still_matters = !follows_latest || (latest.kind() != now.kind() &&
                                                     latest.time >= ordering_.start_of(kIsShared));
      if (still_matters &&
          (follows_farthest || distance(latest, thread) > distance(farthest, thread))) {
        cell.set(kFarthest, latest);
      }
      cell.set(kLatest, now);
    }
    if (kIsShared) stamp(access, cell, kSort == AccessKind::kRead && !follows_latest, latest);
  }

  template <AccessKind kSort>
  bool may_conflict(Record earlier, Record now, const Thread& thread) const {
    if (!is_atomic(kSort)) return conflict(earlier.kind(), kSort);
    if (conflict(earlier.kind(), now.kind())) return true;
    return (earlier.has_block_scope() || now.has_block_scope()) &&
           (writes(earlier.kind()) || writes(now.kind())) &&
           ordering_.block_of(earlier) != thread.block->id;
  }

  // Once two threads that only a barrier could order have read a word, any write before the next
  // barrier races with one of them. So until then, further reads can go unannounced.
  [[gnu::always_inline]] void stamp(const Access& access, const Cell& cell, bool is_second_reader,
                                    Record first_reader) const {
    const Launch& launch = *current_launch;
    const bool is_settled = is_second_reader && launch.may_skip_reads &&
                            cell.chunk.cell_bytes() == 4 &&
                            first_reader.kind() == AccessKind::kRead &&
                            (launch.kernel.code.orders_without_barriers == 0 ||
                             first_reader.rank() / kWarpSize != access.thread.warp());
    access.region.settled[cell.offset / 4] = is_settled ? sim_settled_stamp : 0;
  }

  // The farther apart two threads are, the fewer kinds of barrier can order them.
  int distance(Record earlier, const Thread& thread) const {
    if (ordering_.block_of(earlier) != thread.block->id) return 2;
    return earlier.rank() / kWarpSize != thread.warp() ? 1 : 0;
  }

  bool is_own_load(Record load, const Thread& thread) const {
    return load.kind() == AccessKind::kRead && load.rank() == thread.rank &&
           ordering_.block_of(load) == thread.block->id;
  }

  // A plain load that only feeds a compare-and-swap, minimum or maximum is harmless, and the CUDA
  // programming guide has one. Which loads those are is known only later, so their races wait.
  void excuse_preceding_load(const Cell& cell, const Thread& thread) {
    for (const Record load : {cell[kLatest], cell[kFarthest]}) {
      if (is_own_load(load, thread)) excused_sites_.insert(load.site());
    }
  }

  static const Record* doubtful_load(const Record& a, const Record& b) {
    if (a.kind() == AccessKind::kRead && b.kind() == AccessKind::kAtomicCompare) return &a;
    return b.kind() == AccessKind::kRead && a.kind() == AccessKind::kAtomicCompare ? &b : nullptr;
  }

  // The atomics on one variable have a single order, so a thread that made the latest comes after
  // them all. That is how the last block to draw a ticket may reset the counter.
  bool follows_atomics(const Access& access, Record latest, Record earlier) const {
    const Thread& thread = access.thread;
    return is_atomic(earlier.kind()) && !is_atomic(access.kind) &&
           latest.kind() >= AccessKind::kAtomicUpdate &&
           ordering_.block_of(latest) == thread.block->id &&
           ordering_.is_plainly_ordered(latest, thread, false) &&
           (writes(access.kind) || ordering_.has_acquired_anything(thread));
  }

  // CUB's kernels that work in place order a block's reads before another's writes by relaxed
  // flags. And in its own kernels, no race in shared memory can be the caller's doing.
  static bool is_library_trick(const Access& access, Record earlier) {
    const KernelCode& code = current_launch->kernel.code;
    return code.is_in_library != 0 &&
           (code.can_signal != 0 || access.region.space == Space::kShared) &&
           access.site.is_in_library != 0 && site_with_id(earlier.site()).is_in_library != 0;
  }

  // For a conflict that is not plainly ordered: reports a race, unless a search finds an order.
  [[gnu::noinline]] void resolve_conflict(const Access& access, Cell cell, Record earlier,
                                          Record now) {
    const Record* load = doubtful_load(earlier, now);
    const bool is_known = raced_regions_.count(&access.region) != 0 ||
                          (load != nullptr && doubtful_races_.count(load->site()) != 0);
    if (is_known || is_library_trick(access, earlier) ||
        follows_atomics(access, cell[kLatest], earlier) ||
        ordering_.has_acquired(access.thread, earlier)) {
      return;
    }
    const Report fault = describe_race(
        {access, cell.offset, now, earlier, {cell[kLatest], cell[kFarthest]}}, ordering_);
    if (load != nullptr) {
      doubtful_races_.emplace(load->site(), fault);
    } else {
      raced_regions_.insert(&access.region);
      report_race(fault);
    }
  }

  static void report_race(const Report& fault) {
    drop_reports(Hold::kMayBeSymptom);
    report(fault);
  }

  bool is_listening_ = false;
  Ordering ordering_;
  PerContents<Shadow> shadows_;
  std::set<const Region*> raced_regions_;
  std::set<unsigned> excused_sites_;
  std::map<unsigned, Report> doubtful_races_;
};

SIM_OBSERVER(Races)

}  // namespace
}  // namespace sim
