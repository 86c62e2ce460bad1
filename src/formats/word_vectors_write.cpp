#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <system_error>

#include "syntagma/core/files.hpp"
#include "syntagma/formats/word_vectors.hpp"

namespace syntagma {
namespace {

/// `label` without any of `forbidden`, and unlike every label in `taken`, to which it is added.
std::string escaped_label(std::string_view label, std::string_view forbidden, StringIndex& taken) {
  std::string escaped(label);
  if (label.find_first_of(forbidden) == std::string_view::npos) return escaped;
  std::ranges::replace_if(
      escaped, [&](char c) { return forbidden.find(c) != std::string_view::npos; }, '_');
  while (taken.find(escaped)) escaped += '_';
  taken.intern(escaped);
  return escaped;
}

}  // namespace

void write_word_vectors(const std::filesystem::path& path, const Space& space,
                        VectorFormat format) {
  const bool tsv = format == VectorFormat::tsv;
  StringIndex taken = space.labels;
  write_text(path, [&](const TextSink& write) {
    if (!tsv) write(fmt::format("{} {}\n", space.labels.size(), space.dimensions()));
    for (std::uint32_t r = 0; r < space.labels.size(); ++r) {
      std::string line = escaped_label(space.labels[r], tsv ? "\t\r\n" : " \t\r\n", taken);
      line += tsv ? '\t' : ' ';
      const auto row = space.vectors.row(r);
      if (format == VectorFormat::word2vec_binary) {
        line.append(reinterpret_cast<const char*>(row.data()), row.size_bytes());
      } else {
        line += fmt::to_string(fmt::join(row, tsv ? "\t" : " "));
      }
      write(line += '\n');
    }
  });
}

}  // namespace syntagma
