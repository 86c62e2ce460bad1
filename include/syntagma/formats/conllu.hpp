// Dependency parses in CoNLL-U, CoNLL-X or any columns that are named, a sentence at a time.
#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "syntagma/formats/conll_scheme.hpp"
#include "syntagma/formats/line_reader.hpp"
#include "syntagma/formats/tags.hpp"

namespace syntagma {

struct ConlluToken {
  std::string_view form;
  std::string_view lemma;   ///< the form, if the file has no lemma; not lower-cased
  std::string_view xpos;    ///< in upper case; "_" if there is none
  std::string_view deprel;  ///< in lower case, as in "root" or "nsubj:pass"
  std::uint32_t head = 0;   ///< the head is tokens[head - 1]; 0 for a root
  Upos upos = Upos::none;   ///< from the Penn tag, if the file has no universal one
};

/// The words of a sentence, without ranges ("1-2") and empty nodes ("2.1"). If it has heads, they
/// are in range and without a cycle; there may be several roots.
struct ConlluSentence {
  std::vector<ConlluToken> tokens;  ///< empty only for a document that has no words
  bool has_heads = false;
  bool starts_document = false;                               ///< after "# newdoc"
  std::string document_id;                                    ///< of that comment
  std::string text;                                           ///< of "# text = ..."
  std::size_t line = 0;                                       ///< of the first token
  std::vector<std::pair<std::string, std::string>> comments;  ///< each "# name = value"
};

/// A fault in one sentence. The reader can go on to the next.
class SentenceError : public InputError {
 public:
  using InputError::InputError;
};

/// Whether a word is a particle of its head, a verb whose lemma does not include it.
bool is_loose_particle(const ConlluToken& word, const ConlluToken& verb);

struct ConlluCells;

class ConlluReader {
 public:
  explicit ConlluReader(const std::filesystem::path& path, const TextOptions& options = {},
                        const std::optional<TextPiece>& piece = {})
      : lines_(path, options, piece) {}
  explicit ConlluReader(LineReader lines) : lines_(std::move(lines)) {}

  /// Call it before reading. For a piece of a file, `header` is the file's declared_columns().
  /// Throws InputError if the scheme is malformed.
  void follow(const ConllScheme& scheme, std::string_view header = {});

  /// False at the end. The tokens' views are valid until the next call.
  /// Throws SentenceError, and InputError as LineReader does.
  bool next(ConlluSentence& sentence);

  /// The place of a line of this file, for messages.
  Location location(std::size_t line) const { return {lines_.location().file, line}; }

 private:
  /// What a pair of tag columns says.
  struct TagFacts {
    Upos upos;
    bool may_be_auxiliary, lower_case;
  };

  bool read_comment(std::string_view line, ConlluSentence& sentence);
  void read_header(std::string_view names);
  bool is_comment(std::string_view line) const;
  void read_token(std::string_view line, ConlluSentence& sentence);
  void read_named_token(std::string_view line, ConlluSentence& sentence);
  TagFacts read_tags(std::string_view coarse, std::string_view fine);
  void warn_of_unknown_tags();
  void join_particles(ConlluSentence& sentence);
  void read_usual_tokens(ConlluSentence& sentence);
  void read_plain_tokens(ConlluSentence& sentence);
  void add_token(const ConlluCells& cells, ConlluSentence& sentence);
  std::size_t line_of(std::size_t token) const;
  void check_heads(const ConlluSentence& sentence);
  [[noreturn]] void refuse_line(std::string_view cause, std::string_view remedy);

  LineReader lines_;
  std::optional<ConllColumns> named_;  ///< unless they are CoNLL-U's
  bool columns_given_ = false;         ///< so the file's header does not count
  LabelMap tag_map_, relation_map_;
  Particles particles_ = Particles::apart;
  TextMemo<TagFacts, 10> tags_;
  std::vector<ConlluToken> plain_ = std::vector<ConlluToken>(64);  ///< on their way to a sentence
  std::set<std::string> unknown_tags_;
  std::deque<std::string> rewritten_;  ///< what tokens point to, where the file's text will not do
  /// The first token of each run on consecutive lines, and its line.
  std::vector<std::pair<std::size_t, std::size_t>> token_lines_;
  std::vector<std::uint32_t> visited_from_;
  std::optional<std::string> next_document_;
  std::size_t columns_ = 0, comment_bytes_ = 0;
  bool warned_of_lemmas_ = false;
};

}  // namespace syntagma
