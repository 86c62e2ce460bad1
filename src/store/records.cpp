#include "syntagma/store/records.hpp"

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
  Texts fields;
  std::string field;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && i + 1 < text.size()) {
      const char escaped = text[++i];
      field += escaped == 't' ? '\t' : escaped == 'n' ? '\n' : escaped;
    } else if (c == '\t' || c == '\n') {
      fields.push_back(std::move(field));
      field.clear();
      if (c == '\n') {
        records.push_back(std::move(fields));
        fields.clear();
      }
    } else {
      field += c;
    }
  }
  return records;
}

}  // namespace syntagma
