#include "syntagma/formats/raw_text.hpp"

#include <fmt/core.h>

#include <optional>

#include "syntagma/formats/json_lines.hpp"
#include "syntagma/formats/line_reader.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {

void read_paragraphs(const std::filesystem::path& path, const RawTextOptions& options,
                     const std::function<void(std::string_view)>& sink) {
  LineReader lines(path, options.text);
  std::string paragraph;
  const auto flush = [&] {
    if (!paragraph.empty()) sink(paragraph);
    paragraph.clear();
  };
  const auto add = [&](std::string_view line) {
    if (is_blank(line) || line.starts_with("<doc ") || line.starts_with("</doc>")) return flush();
    paragraph.append(paragraph.empty() ? "" : " ").append(line);
    if (paragraph.size() > kMaxLineBytes) {
      throw InputError(lines.location(),
                       fmt::format("the paragraph is longer than {} MiB", kMaxLineBytes >> 20),
                       "put blank lines between paragraphs, or leave --wrapped out");
    }
    if (!options.wrapped) flush();
  };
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
    for (std::string_view text = member->second; !text.empty();) {
      const std::string_view part = take_line(text);
      add(part.substr(0, part.find_last_not_of('\r') + 1));
    }
    flush();
  }
  flush();
}

}  // namespace syntagma
