#include "platform/source_lines.hpp"

#include <backtrace.h>

#include <algorithm>
#include <atomic>

#include "platform/program_files.hpp"

namespace sim {
namespace {

constexpr std::size_t kMaxFrames = 48;  // Thrust's calls go deep

// Without debug information a report loses its line, but is still worth making.
void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

std::atomic<backtrace_state*> known_lines{nullptr};

backtrace_state* debug_information() {
  backtrace_state* state = known_lines;
  if (state == nullptr)
    known_lines = state = backtrace_create_state(nullptr, 1, ignore_error, nullptr);
  return state;
}

// The first unbroken run of the program's frames: what lies beyond is a library calling it.
int add_program_line(void* data, Address /*code*/, const char* file, int line,
                     const char* /*function*/) {
  auto& lines = *static_cast<std::vector<SourceLine>*>(data);
  if (file == nullptr || !is_program_file(file)) return lines.empty() ? 0 : 1;
  if (line != 0) lines.push_back({shown_path(file), line});
  return 0;
}

}  // namespace

void forget_debug_information() { known_lines = nullptr; }

Place here() {
  Place place;
  const auto add_frame = [](void* data, Address code) {
    auto& frames = *static_cast<std::vector<Address>*>(data);
    frames.push_back(code);
    return frames.size() < kMaxFrames ? 0 : 1;
  };
  backtrace_simple(debug_information(), 0, add_frame, ignore_error, &place.code);
  return place;
}

std::vector<SourceLine> program_lines(const Place& place) {
  std::vector<SourceLine> lines;
  for (const Line* line = place.line; line != nullptr; line = line->caller) {
    lines.push_back({shown_path(line->file), static_cast<int>(line->number)});
  }
  for (const Address code : place.code) {
    if (backtrace_pcinfo(debug_information(), code, add_program_line, ignore_error, &lines) != 0) {
      break;
    }
  }
  if (lines.empty()) lines.emplace_back();
  return lines;
}

std::string label_outside_headers(const Place& place) {
  const std::vector<SourceLine> lines = program_lines(place);
  const auto outside = std::find_if(lines.begin(), lines.end(), [](const SourceLine& line) {
    const std::string extension = line.file.substr(line.file.rfind('.') + 1);
    return extension != "h" && extension != "hpp";
  });
  return (outside == lines.end() ? lines.front() : *outside).label();
}

}  // namespace sim
