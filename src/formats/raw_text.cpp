#include "syntagma/formats/raw_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "syntagma/formats/json_lines.hpp"
#include "syntagma/formats/line_reader.hpp"

namespace syntagma {

void read_paragraphs(const std::filesystem::path& path, const RawTextOptions& options,
                     const std::function<void(std::string_view)>& sink) {
  const auto is_blank = [](std::string_view line) {
    return line.find_first_not_of(" \t\r") == std::string_view::npos;
  };
  std::string paragraph;
  const auto flush = [&] {
    if (!paragraph.empty()) sink(paragraph);
    paragraph.clear();
  };
  const auto add = [&](std::string_view line) {
    if (is_blank(line) || line.starts_with("<doc ") || line.starts_with("</doc>")) return flush();
    paragraph.append(paragraph.empty() ? "" : " ").append(line);
    if (!options.wrapped) flush();
  };
  LineReader lines(path, options.text);
  std::optional<bool> json;
  for (std::string_view line; lines.next(line);) {
    if (!json && !is_blank(line)) json = line.starts_with("{\"") || line.starts_with("{ \"");
    if (is_blank(line) || !json.value_or(false)) {
      add(line);
      continue;
    }
    const auto record = parse_json_record(line, lines.location());
    const auto member = record.find(options.field);
    if (member == record.end()) {
      throw InputError(lines.location(),
                       fmt::format("this object has no string \"{}\"", options.field),
                       "name the member that has the text with --field");
    }
    const std::string_view text = member->second;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
      end = std::min(text.find('\n', begin), text.size());
      add(text.substr(begin, end - begin));
    }
    flush();
  }
  flush();
}

}  // namespace syntagma
