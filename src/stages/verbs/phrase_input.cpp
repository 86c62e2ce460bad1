#include "stages/verbs/phrase_input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "corpus/triple_table.hpp"
#include "syntagma/corpus/corpus_file.hpp"
#include "syntagma/datasets/dataset.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/process/process.hpp"

namespace syntagma {
namespace {

/// Gathers lines into pieces.
class PieceMaker {
 public:
  PieceMaker(std::size_t lines, const std::function<void(const PhrasePiece&)>& use)
      : most_(lines), use_(use) {}

  void add(std::string_view line, std::size_t number) {
    if (lines_ == 0) first_ = number;
    text_.append(line).push_back('\n');
    if (++lines_ == most_) flush();
  }
  void flush() {
    if (lines_ > 0) use_({text_, first_});
    text_.clear();
    lines_ = 0;
  }

 private:
  std::size_t most_, lines_ = 0, first_ = 1;
  const std::function<void(const PhrasePiece&)>& use_;
  std::string text_;
};

/// Fills in the trees of the lines that are not blank. Each of those is a document of the parse.
void parse_lines(const Parser& parser, const std::vector<std::string>& texts,
                 const ConllScheme& scheme, const std::string& file, PhraseReader& reader,
                 ReadPhrases& phrases) {
  std::vector<std::string> sent;
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < texts.size(); ++row) {
    if (is_blank(texts[row])) continue;
    sent.push_back(single_spaced(texts[row]));
    rows.push_back(row);
  }
  if (sent.empty()) return;
  const TemporaryFolder folder;
  parser.parse(sent, folder / "the parser's output");
  ConlluReader parses(folder / "the parser's output");
  parses.follow(scheme);
  std::size_t documents = 0;
  bool marked = false, any_heads = false;
  for (ConlluSentence sentence; parses.next(sentence);) {
    marked |= sentence.starts_document;
    if (sentence.starts_document || !marked) ++documents;
    if (documents > rows.size() || !sentence.has_heads) continue;
    any_heads = true;
    const std::size_t row = rows[documents - 1];
    append_sentence(phrases.trees[row], reader.parse(sentence, {file, phrases.lines[row]}));
  }
  if (documents != rows.size() || !any_heads) {
    throw InputError(
        {file, phrases.lines[0]},
        fmt::format("the parser gave {} dependency parses for {} lines from here on",
                    any_heads ? documents : 0, rows.size()),
        "it must write CoNLL-U with heads, and \"# newdoc\" before each line's sentences");
  }
}

}  // namespace

PhraseInputFormat PhraseInput::detect_format() const {
  const std::string name = lower_case(path.filename().native());
  if (name.find(".conll") != name.npos) return PhraseInputFormat::conllu;
  const WarningScope reported_when_read([](const std::string&) {});
  LineReader lines(path, text);
  const std::string_view opening =
      lines.opening([](std::string_view line) { return line.starts_with('#'); });
  std::string_view first;
  for (std::string_view rest = opening; !rest.empty() && (first.empty() || first[0] == '#');)
    first = trimmed(take_line(rest));
  if (first.starts_with('1') && std::ranges::count(first, '\t') >= 5)
    return PhraseInputFormat::conllu;
  if (first.starts_with('(') && std::ranges::count(first, '(') > 1) {
    throw InputError({path},
                     "it looks like trees in brackets, and phrases are composed along dependencies",
                     "give CoNLL-U, or raw text with --parser; --format phrases reads it as it is");
  }
  return name.ends_with(".csv") || looks_like_triple_table(opening) ? PhraseInputFormat::triples
                                                                    : PhraseInputFormat::phrases;
}

void PhraseInput::cut(PhraseInputFormat format, std::size_t phrases,
                      const std::function<void(const PhrasePiece&)>& use) const {
  constexpr std::size_t kBytesInParse = 1000;
  if (format == PhraseInputFormat::conllu) {
    return cut_corpus_file(path, CorpusFormat::conllu, text, kBytesInParse * phrases,
                           [&](const CorpusPiece& piece) {
                             use({piece.text, piece.first_line});
                           });
  }
  PieceMaker pieces(phrases, use);
  if (format == PhraseInputFormat::triples) {
    for (const ListedTriple& row : read_triple_table(path, text)) {
      pieces.add(fmt::format("{}\t{}\t{}\t{}", single_spaced(row.subject), single_spaced(row.verb),
                             single_spaced(row.object), row.line),
                 row.line);
    }
    return pieces.flush();
  }
  // A blank line between two phrases keeps its row.
  LineReader lines(path, text);
  std::size_t last = 0;
  for (std::string_view line; lines.next(line);) {
    if (is_blank(line)) continue;
    while (last > 0 && ++last < lines.line_number()) pieces.add("", last);
    pieces.add(line, last = lines.line_number());
  }
  pieces.flush();
}

ReadPhrases PhraseInput::read(PhraseInputFormat format, const PhrasePiece& piece,
                              PhraseReader& reader) const {
  ReadPhrases phrases;
  Location where{path, piece.first_line};
  if (format == PhraseInputFormat::conllu) {
    ConlluReader parses(path, {.encoding = "UTF-8"},
                        TextPiece{{0, piece.text.size(), piece.text}, where});
    parses.follow(scheme, declared_corpus_columns(path, text));
    for (ConlluSentence sentence; parses.next(sentence);) {
      phrases.lines.push_back(where.line = sentence.line);
      phrases.trees.push_back(reader.parse(sentence, where));
    }
    return phrases;
  }
  std::vector<std::string> texts;
  for (std::string_view rest = piece.text; !rest.empty(); ++where.line) {
    std::string_view line = take_line(rest);
    if (format == PhraseInputFormat::triples) {
      std::string_view cells[3];
      for (std::string_view& cell : cells) {
        cell = line.substr(0, line.find('\t'));
        line.remove_prefix(cell.size() + 1);
      }
      where.line = std::stoull(std::string(line));
      phrases.trees.push_back(reader.triple(cells[0], cells[1], cells[2], where));
    } else {
      phrases.trees.push_back(parser ? PhraseTree() : reader.text(line, where));
      if (parser) texts.emplace_back(line);
    }
    phrases.lines.push_back(where.line);
  }
  if (parser) parse_lines(*parser, texts, scheme, path, reader, phrases);
  return phrases;
}

}  // namespace syntagma
