#include "syntagma/corpus/corpus_file.hpp"

#include <algorithm>
#include <vector>

#include "corpus/plain_text.hpp"
#include "formats/text_pieces.hpp"
#include "syntagma/formats/conll_scheme.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool looks_like_conll(std::string_view line) {
  const auto cells = first_cells(line);
  if (cells.empty() || !is_numeral(cells[0])) return false;
  return std::ranges::count(line, '\t') >= 5 ||
         (cells[0] == "1" && (cells.size() == 8 || cells.size() == 10) &&
          (cells[5] == "_" || cells[5].find('=') != kNowhere));
}

/// At least 64 KiB of the text, if it has as much, from its first line that is neither blank nor a
/// comment, or from a header that names columns. LineReader will not do, since a corpus may be one
/// endless line.
std::string opening_text(TextStream stream) {
  std::string text;
  while (text.size() < 1 << 16 && stream.append_to(text)) {
    std::string_view rest = text;
    for (std::size_t end = 0; (end = rest.find('\n')) != kNowhere; rest.remove_prefix(end + 1)) {
      if (!declared_columns(rest.substr(0, end)).empty()) return std::string(rest);
      if (rest[0] != '#' && !is_blank(rest.substr(0, end))) break;
    }
    text =
        rest.starts_with('#') ? "#" : std::string(rest);  // a comment may go on in the next block
  }
  return text;
}

/// The first place from `from` on where a sentence has ended.
std::size_t sentence_end(std::string_view text, std::size_t from, CorpusFormat format) {
  for (std::size_t end = text.find('\n', from); end != kNowhere; end = text.find('\n', end + 1)) {
    if (format == CorpusFormat::text) return end + 1;
    const std::size_t next = text.find_first_not_of(" \t", end + 1);
    if (next != kNowhere && text[next] == '\n') return next + 1;
    if (text.substr(end + 1).starts_with("</s>\n")) return end + 6;
  }
  return kNowhere;
}

}  // namespace

CorpusFormat detect_corpus_format(const std::filesystem::path& path, const TextOptions& options) {
  if (lower_case(path.filename().native()).find(".conll") != kNowhere) return CorpusFormat::conllu;
  const std::string start = opening_text(TextStream(path, options));
  if (!declared_columns(start).empty()) return CorpusFormat::conllu;
  std::vector<std::string_view> lines;
  for (std::string_view rest = start; !rest.empty() && lines.size() < 100;) {
    const std::string_view line = take_line(rest);
    if (is_blank(line) || line[0] == '#') continue;
    if (looks_like_conll(line)) return CorpusFormat::conllu;
    lines.push_back(line);
  }
  check_plain_text(lines, {path.native()});
  return CorpusFormat::text;
}

std::string declared_corpus_columns(const std::filesystem::path& path, const TextOptions& options) {
  const WarningScope reported_when_read([](const std::string&) {});
  return declared_columns(opening_text(TextStream(path, options)));
}

void cut_corpus_file(const std::filesystem::path& path, CorpusFormat format,
                     const TextOptions& options, std::size_t bytes,
                     const std::function<void(const CorpusPiece&)>& use) {
  // A parsed sentence that outgrows this is past the reader's limits, and will be refused there.
  const std::size_t longest_sentence = format == CorpusFormat::text ? 1 << 20 : kMaxLineBytes;
  TextStream stream(path, options);
  std::string text;
  std::size_t line = 1, searched = 0;
  std::uint64_t offset = 0;
  const auto hand_over = [&](std::size_t size) {
    const std::string_view piece(text.data(), size);
    use({piece, line, stream.verbatim() ? std::optional(offset) : std::nullopt});
    line += count_line_ends(piece);
    offset += size;
    text.erase(0, size);
    searched = 0;
  };
  while (stream.append_to(text)) {
    while (text.size() > bytes) {
      std::size_t end = sentence_end(text, std::max(bytes, searched), format);
      if (end == kNowhere && text.size() > bytes + longest_sentence) {
        const char* const ends = format == CorpusFormat::text ? " \t\n" : "\n";
        end = std::min(text.find_first_of(ends, bytes), text.size() - 1) + 1;
      }
      if (end == kNowhere) {
        searched = text.size() - std::min<std::size_t>(text.size(), 256);
        break;
      }
      hand_over(end);
    }
  }
  if (!text.empty()) hand_over(text.size());
}

}  // namespace syntagma
