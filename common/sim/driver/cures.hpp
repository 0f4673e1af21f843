// Says, in a learner's words, what to do about one of clang's errors.
#pragma once

#include <string>

namespace sim::driver {

// An error or a warning, with the notes and the source lines that follow it.
struct Diagnostic {
  std::string place, message, whole;

  std::string line() const { return place.substr(0, place.rfind(':')); }
};

inline bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

// Empty unless the error comes of something that the simulator lacks. It takes g++'s errors too.
std::string refusal_for(const Diagnostic& error);
// Empty where clang's own words will do.
std::string cure_for(const Diagnostic& error);

}  // namespace sim::driver
