// Reports faults: once each, in the compilers' form, printed or collected.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "platform/source_lines.hpp"
#include "platform/text.hpp"
#include "report/kinds.hpp"
#include "sim/inspect.hpp"

namespace sim {

constexpr int kFaultStatus = 1;

struct Note {
  Place place;
  std::string message;
};

struct Report {
  Report(Kind fault_kind, Place where, std::string what, std::string usual_cure)
      : kind(fault_kind),
        place(std::move(where)),
        message(std::move(what)),
        cure(std::move(usual_cure)) {}

  Kind kind;
  Place place;
  std::string message;
  std::string cure;
  std::optional<Note> other_party;  // the same two lines, either way round, are the same fault
  std::vector<Note> notes;
  bool is_warning = false;
};

inline Report as_warning(Report fault) {
  fault.is_warning = true;
  return fault;
}

void report(const Report& fault);
// Whether an error has been reported, or is held, that later faults may merely follow from.
bool has_likely_cause();

// A held report comes out ahead of the next error, or on release, unless it is dropped first.
enum class Hold {
  kMayBeSymptom,  // a race found later would be the better explanation
  kMayBeHandled,  // the program may yet clear the error and go on
};
void hold_report(Hold why, Report fault);
void drop_reports(Hold why);
void release_reports(Hold why);

// Prints the fault, even while faults are being collected, and exits.
[[noreturn]] void end_program(const Report& fault);
// Calls `write_what_is_owed`, flushes, and exits without running destructors.
[[noreturn]] void exit_at_once(int status);
inline void (*write_what_is_owed)() = [] {};
void flush_host_output();

// Hears of each fault once, whether it is printed or collected.
inline void (*on_fault)(const Report&, const Fault&) = [](const Report&, const Fault&) {};
bool printed_an_error();

void begin_collecting_faults(bool also_prints);
std::vector<Fault> end_collecting_faults();

}  // namespace sim
