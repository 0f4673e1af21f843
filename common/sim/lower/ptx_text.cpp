#include "lower/ptx_text.hpp"

#include <algorithm>
#include <cctype>

namespace sim::lower::ptx {
namespace {

Words words_of(const std::string& text, const char* separators) {
  Words words;
  for (std::size_t end = 0, begin = 0;
       (begin = text.find_first_not_of(separators, end)) != std::string::npos;) {
    end = text.find_first_of(separators, begin);
    words.push_back(text.substr(begin, end - begin));
  }
  return words;
}

// LLVM prints a quote or a new line as \ and two digits. Comments go, and all spaces become plain.
std::string plain_text(const std::string& quoted) {
  std::string text;
  for (std::size_t i = 0; i < quoted.size(); ++i) {
    const bool is_escape = quoted[i] == '\\' && std::isxdigit(quoted[i + 1]) != 0;
    text +=
        is_escape ? static_cast<char>(std::stoi(quoted.substr(i + 1, 2), nullptr, 16)) : quoted[i];
    if (is_escape) i += 2;
  }
  for (std::size_t at = 0; (at = text.find("//")) != std::string::npos;)
    text.erase(at, text.find('\n', at) - at);
  for (std::size_t at = 0; (at = text.find("/*")) != std::string::npos;)
    text.erase(at, std::min(text.find("*/", at), text.size()) + 2 - at);
  // %= makes a label unique, which it already is here.
  for (std::size_t at = 0; (at = text.find("${:uid}")) != std::string::npos;)
    text.erase(at, sizeof "${:uid}" - 1);
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return std::isspace(c); }, ' ');
  return text;
}

std::vector<Words> operands_in(const std::string& text) {
  std::vector<Words> operands;
  for (std::size_t begin = 0; (begin = text.find_first_not_of(" ,", begin)) != std::string::npos;) {
    const std::size_t end = text.find(text[begin] == '{' ? '}' : ',', begin);
    operands.push_back(
        words_of(text.substr(begin, end - begin), text[begin] == '[' ? " [+]" : " {,|"));
    begin = end == std::string::npos ? end : end + 1;
  }
  return operands;
}

// Takes the braces and labels off the front of a line, and counts the braces that stay open.
Words take_labels(std::string& line, int& depth) {
  Words labels;
  for (;;) {
    const std::size_t begin = std::min(line.find_first_not_of(" {}"), line.size());
    for (const char c : line.substr(0, begin)) depth += int{c == '{'} - int{c == '}'};
    line.erase(0, begin);
    const std::size_t colon = line.find_first_not_of(' ', line.find_first_of(" :."));
    if (colon == std::string::npos || line[colon] != ':') return labels;
    labels.push_back(line.substr(0, line.find_first_of(" :")));
    line.erase(0, colon + 1);
  }
}

// Of ".reg .b32 a, b<2>": a, b0 and b1.
Words declared_in(const std::string& line) {
  Words names;
  for (const std::string& word : words_of(line, " ,")) {
    const std::size_t open = word.find('<');
    if (word[0] != '.' && open == std::string::npos) names.push_back(word);
    for (int i = 0; open != std::string::npos && i < std::atoi(&word[open + 1]); ++i)
      names.push_back(word.substr(0, open) + std::to_string(i));
  }
  return names;
}

}  // namespace

bool Instruction::has(const std::string& part) const {
  return std::find(parts.begin(), parts.end(), part) != parts.end();
}

bool Instruction::uses(const std::string& register_name) const {
  if (register_name == kCarry) return has("cc") || has("addc") || has("subc") || has("madc");
  const auto is_it = [&](const std::string& word) {
    return word == register_name || word == "!" + register_name;
  };
  return is_it(guard) || std::any_of(operands.begin(), operands.end(), [&](const Words& words) {
           return std::any_of(words.begin(), words.end(), is_it);
         });
}

Statement parse(Value inline_asm) {
  // It is printed as: ptr asm "text", "constraints"
  const std::string whole = printed(inline_asm);
  const std::size_t open = whole.find('"'), close = whole.find('"', open + 1);
  Statement statement;
  statement.is_blank = close == open + 1;
  for (const std::string& constraint : words_of(whole.substr(close), "\", ")) {
    if (constraint[0] != '~') statement.constraints.push_back(constraint);
  }
  int depth = 0;
  std::vector<std::pair<int, std::string>> declared;  // each with the depth of its braces
  for (std::string line : words_of(plain_text(whole.substr(open + 1, close - open - 1)), ";")) {
    const auto take_word = [&line] {
      line.erase(0, line.find_first_not_of(' '));
      const std::string word = line.substr(0, line.find_first_of(" {[$", 2));
      line.erase(0, word.size());
      return word;
    };
    Instruction instruction;
    instruction.labels = take_labels(line, depth);
    if (starts_with(line, ".reg")) {
      for (const std::string& name : declared_in(line)) declared.emplace_back(depth, name);
      line.clear();
    }
    instruction.name = take_word();
    if (starts_with(instruction.name, "@")) {
      instruction.guard = instruction.name.substr(1);
      instruction.name = take_word();
    }
    if (instruction.name.empty() && instruction.labels.empty()) continue;
    instruction.parts = words_of(instruction.name, ".");
    instruction.operands = operands_in(line);
    statement.instructions.push_back(instruction);
  }
  for (const auto& [its_depth, name] : declared) {
    if (its_depth <= depth) statement.lasting_registers.push_back(name);
  }
  return statement;
}

}  // namespace sim::lower::ptx
