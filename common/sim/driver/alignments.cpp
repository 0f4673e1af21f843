#include "driver/alignments.hpp"

namespace sim::driver {

std::string respell_alignas(std::string source) {
  const std::string word = "alignas";
  for (const std::string space : {"__shared__", "__device__", "__constant__", "__managed__"}) {
    for (std::size_t at = 0; (at = source.find(space, at)) != std::string::npos;) {
      at = source.find_first_not_of(" \t\r\n\\", at + space.size());
      if (at == std::string::npos || source.compare(at, word.size(), word) != 0) continue;
      const std::size_t next = source.find_first_not_of(" \t", at + word.size());
      if (next != std::string::npos && source[next] == '(')
        source.replace(at, word.size(), "_Alignas");
    }
  }
  return source;
}

}  // namespace sim::driver
