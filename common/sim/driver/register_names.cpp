#include "driver/register_names.hpp"

#include <cctype>
#include <vector>

namespace sim::driver {
namespace {

// The lone % before each name in the statement that opens at `at`. Without operands, a statement
// has no escapes, and so none is returned.
std::vector<std::size_t> lone_percents(const std::string& source, std::size_t at) {
  std::vector<std::size_t> found;
  for (bool is_quoted = false; at + 2 < source.size(); ++at) {
    const char letter = source[at];
    if (letter == '"') {
      is_quoted = !is_quoted;
    } else if (!is_quoted) {
      if (letter == ':') return found;
      if (letter == ')' || letter == ';') break;
    } else if (letter == '\\' || source.compare(at, 2, "%%") == 0) {
      ++at;
    } else if (letter == '%' && std::isalpha(static_cast<unsigned char>(source[at + 1])) != 0) {
      found.push_back(at);
    }
  }
  return {};
}

}  // namespace

std::string escape_register_names(std::string source) {
  for (std::size_t at = 0; (at = source.find("asm", at)) != std::string::npos; ++at) {
    // Between the keyword and its bracket there may be only "volatile", and underscores.
    const std::size_t open = source.find_first_not_of("_volatile \t\n", at + sizeof "asm" - 1);
    if (open == std::string::npos || source[open] != '(') continue;
    std::vector<std::size_t> places = lone_percents(source, open);
    for (; !places.empty(); places.pop_back()) source.insert(places.back(), 1, '%');
  }
  return source;
}

}  // namespace sim::driver
