// Writes JSON that can also stand inside a page's <script> element.
#pragma once

#include "platform/text.hpp"

namespace sim {

inline std::string hex(const void* data, std::size_t bytes) {
  std::string digits;
  for (const unsigned char byte : std::string_view(static_cast<const char*>(data), bytes)) {
    digits += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  }
  return digits;
}

inline std::string json_string(std::string_view content) {
  std::string out = "\"";
  for (const char letter : content) {
    const bool is_escaped = letter == '"' || letter == '\\' || letter == '<' ||
                            static_cast<unsigned char>(letter) < ' ';
    out += is_escaped ? "\\u00" + hex(&letter, 1) : std::string(1, letter);
  }
  return out + '"';
}

// An array or an object. What is added is a number, or JSON already.
template <char kOpen, char kClose>
class JsonList {
 public:
  template <class Item>
  JsonList& add(const Item& item) {
    if (!items_.empty()) items_ += ',';
    append(items_, item);
    return *this;
  }
  template <class Item>
  JsonList& add(const char* key, const Item& item) {
    return add(text("\"", key, "\":", item));
  }
  JsonList& add_flag(const char* key, bool is_set) { return is_set ? add(key, "true") : *this; }

  bool empty() const { return items_.empty(); }
  std::size_t size() const { return items_.size(); }
  std::string json() const { return kOpen + items_ + kClose; }

 private:
  std::string items_;
};

using JsonArray = JsonList<'[', ']'>;
using JsonObject = JsonList<'{', '}'>;

}  // namespace sim
