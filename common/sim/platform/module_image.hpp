// What the simulator has in place of a cubin, a fatbin or PTX: a shared object, in hexadecimal so
// that a program may treat it as a string.
#pragma once

#include <cstring>
#include <optional>
#include <string>

#include "build_settings.hpp"

namespace sim {

constexpr const char* kModuleMark = settings::kIsChecked
                                        ? "// Not for a GPU: a module of the checked simulator\n"
                                        : "// Not for a GPU: a module of the fast simulator\n";
constexpr const char* kHexDigits = "0123456789abcdef";

inline std::string module_image(const std::string& shared_object) {
  std::string image = kModuleMark;
  for (const unsigned char byte : shared_object)
    image += {kHexDigits[byte / 16], kHexDigits[byte % 16]};
  return image + '\n';
}

inline bool is_module_image(const char* image) {
  return std::strncmp(image, kModuleMark, std::strlen(kModuleMark)) == 0;
}

// Nothing, if the image is cut short. It need not end with a null.
inline std::optional<std::string> shared_object_in(const char* image) {
  std::string bytes;
  const auto is_digit = [](char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'); };
  const auto value = [](char c) { return c <= '9' ? c - '0' : c - 'a' + 10; };
  for (image += std::strlen(kModuleMark); is_digit(image[0]) && is_digit(image[1]); image += 2)
    bytes += static_cast<char>(16 * value(image[0]) + value(image[1]));
  return *image == '\n' ? std::optional(bytes) : std::nullopt;
}

}  // namespace sim
