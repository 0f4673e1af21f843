// What NVRTC's calls hand to the compiler, on its standard input.
#pragma once

#include <iomanip>
#include <istream>
#include <ostream>
#include <string>
#include <vector>

namespace sim {

constexpr int kBadOptionStatus = 2;
// With a number, it names the module's function that gives the address of a name expression.
constexpr const char* kExpressionPrefix = "sim_name_expression_";

struct RunTimeRequest {
  std::string name, source;
  std::vector<std::string> header_names, headers, options, expressions;
};

inline std::ostream& operator<<(std::ostream& out, const RunTimeRequest& request) {
  out << std::quoted(request.name) << std::quoted(request.source);
  for (const auto* list :
       {&request.header_names, &request.headers, &request.options, &request.expressions}) {
    out << std::to_string(list->size()) << ' ';
    for (const std::string& item : *list) out << std::quoted(item);
  }
  return out;
}

inline std::istream& operator>>(std::istream& in, RunTimeRequest& request) {
  in >> std::quoted(request.name) >> std::quoted(request.source);
  for (auto* list :
       {&request.header_names, &request.headers, &request.options, &request.expressions}) {
    std::size_t count = 0;
    for (in >> count; in && count != 0; --count) in >> std::quoted(list->emplace_back());
  }
  return in;
}

}  // namespace sim
