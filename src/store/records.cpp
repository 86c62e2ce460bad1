#include "syntagma/store/records.hpp"

#include <utility>

namespace syntagma {

std::string to_record(std::initializer_list<std::string_view> fields) {
  std::string line;
  for (const std::string_view field : fields) {
    for (const char c : field) {
      if (c == '\t' || c == '\n' || c == '\\') line += '\\';
      line += c == '\t' ? 't' : c == '\n' ? 'n' : c;
    }
    line += '\t';
  }
  line.back() = '\n';
  return line;
}

std::vector<Texts> parse_records(std::string_view text) {
  std::vector<Texts> records;
  Texts fields(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && i + 1 < text.size()) {
      const char escaped = text[++i];
      fields.back() += escaped == 't' ? '\t' : escaped == 'n' ? '\n' : escaped;
    } else if (c == '\t') {
      fields.emplace_back();
    } else if (c == '\n') {
      records.push_back(std::exchange(fields, Texts(1)));
    } else {
      fields.back() += c;
    }
  }
  return records;
}

}  // namespace syntagma
