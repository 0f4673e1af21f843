#include "report/faults.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <map>
#include <set>

#include "platform/environment.hpp"

// driver/kernels.gdb has a breakpoint on the function, and prints the text.
extern "C" {
const char* sim_unprinted_fault = "";
[[gnu::noinline]] void sim_stop_at_fault() { asm volatile("" ::: "memory"); }
}

namespace sim {
namespace {

constexpr std::size_t kMaxPrintedFaults = 10;
constexpr std::size_t kMaxCallers = 3;

struct FaultScope {
  bool prints = true;
  std::vector<Fault> faults;
  std::set<std::string> seen;
  bool has_cause = false;  // an error that held reports may merely follow from
};

struct FaultLog {
  std::vector<FaultScope> scopes{1};
  std::map<Hold, std::vector<Report>> held;
  std::set<std::string> stopped_at;
  bool printed_error = false;
};

std::string identity(const Report& fault) {
  const std::string own = label_of(fault.place);
  const std::string other = fault.other_party ? label_of(fault.other_party->place) : own;
  return text(name_of(fault.kind), fault.is_warning ? "?" : "!", std::min(own, other),
              std::max(own, other));
}

std::string format_at(const Place& place, const std::string& message, std::size_t max_callers) {
  const std::vector<SourceLine> lines = program_lines(place);
  std::string out = text(lines.front().label(), ": ", message, "\n");
  for (std::size_t i = 1; i < lines.size() && i <= max_callers; ++i) {
    if (lines[i].label() != lines[i - 1].label()) {
      out += text(lines[i].label(), ": note: called from here\n");
    }
  }
  return out;
}

std::string format_report(const Report& fault) {
  const char* severity = fault.is_warning ? "warning: " : "error: ";
  std::string out =
      format_at(fault.place, text(severity, name_of(fault.kind), ": ", fault.message), kMaxCallers);
  if (const std::optional<Note>& other = fault.other_party) {
    out += format_at(other->place, "note: " + other->message, kMaxCallers - 1);
  }
  for (const Note& note : fault.notes) {
    out += text(label_outside_headers(note.place), ": note: ", note.message, "\n");
  }
  return out + format_at(fault.place, "note: " + fault.cure, 0);
}

void print_fault(const Fault& fault) {
  flush_host_output();  // keeps the two streams in order when they share a file
  std::fputs(fault.report.c_str(), stderr);
}

void stop_in_debugger(const Report& fault, bool is_printed) {
  if (!environment().is_debugged || !lasting<FaultLog>().stopped_at.insert(identity(fault)).second)
    return;
  const std::string report = is_printed ? "" : format_report(fault);
  flush_host_output();
  sim_unprinted_fault = report.c_str();
  sim_stop_at_fault();
  sim_unprinted_fault = "";
}

void log_fault(const Report& fault) {
  FaultLog& log = lasting<FaultLog>();
  FaultScope& scope = log.scopes.back();
  if (!scope.seen.insert(identity(fault)).second) return;
  scope.faults.push_back({name_of(fault.kind), fault.is_warning, format_report(fault)});
  on_fault(fault, scope.faults.back());
  if (!scope.prints) return stop_in_debugger(fault, false);
  const bool is_first_error = !fault.is_warning && !std::exchange(log.printed_error, true);
  if (scope.faults.size() <= kMaxPrintedFaults || is_first_error) {
    print_fault(scope.faults.back());
  } else if (scope.faults.size() == kMaxPrintedFaults + 1) {
    std::fputs("simulator: note: there are more faults; mend the first, and run again\n", stderr);
  }
  stop_in_debugger(fault, scope.faults.size() <= kMaxPrintedFaults);
}

void release_all_reports() {
  release_reports(Hold::kMayBeHandled);
  release_reports(Hold::kMayBeSymptom);
}

}  // namespace

void report(const Report& fault) {
  if (!fault.is_warning) {
    release_all_reports();
    lasting<FaultLog>().scopes.back().has_cause = true;
  }
  log_fault(fault);
}

bool has_likely_cause() {
  FaultLog& log = lasting<FaultLog>();
  return log.scopes.back().has_cause || !log.held[Hold::kMayBeSymptom].empty() ||
         std::any_of(log.scopes.back().faults.begin(), log.scopes.back().faults.end(),
                     [](const Fault& fault) { return !fault.is_warning; });
}

void hold_report(Hold why, Report fault) {
  FaultLog& log = lasting<FaultLog>();
  if (log.scopes.back().has_cause) return;
  // By the time that it is released, its thread will have gone.
  if (why == Hold::kMayBeSymptom) stop_in_debugger(fault, false);
  log.held[why].push_back(std::move(fault));
}

void drop_reports(Hold why) { lasting<FaultLog>().held[why].clear(); }

void release_reports(Hold why) {
  for (const Report& fault : std::exchange(lasting<FaultLog>().held[why], {})) log_fault(fault);
}

void flush_host_output() {
  std::cout.flush();
  std::fflush(stdout);
}

void exit_at_once(int status) {
  write_what_is_owed();
  flush_host_output();
  std::fflush(nullptr);
  std::_Exit(status);
}

void end_program(const Report& fault) {
  release_all_reports();
  for (const FaultScope& scope : lasting<FaultLog>().scopes) {
    if (!scope.prints) std::for_each(scope.faults.begin(), scope.faults.end(), print_fault);
  }
  const Fault last{name_of(fault.kind), false, format_report(fault)};
  print_fault(last);
  on_fault(fault, last);
  stop_in_debugger(fault, true);
  exit_at_once(kFaultStatus);
}

bool printed_an_error() { return lasting<FaultLog>().printed_error; }

void begin_collecting_faults(bool also_prints) {
  lasting<FaultLog>().scopes.emplace_back().prints = also_prints;
}

std::vector<Fault> end_collecting_faults() {
  release_all_reports();
  std::vector<FaultScope>& scopes = lasting<FaultLog>().scopes;
  std::vector<Fault> faults = std::move(scopes.back().faults);
  scopes.pop_back();
  return faults;
}

}  // namespace sim
