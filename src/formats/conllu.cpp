#include "syntagma/formats/conllu.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>

#include "formats/conllu_cells.hpp"
#include "syntagma/core/simd.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

constexpr std::uint32_t kNotANumber = UINT32_MAX;

std::uint32_t digit_value(char c) { return static_cast<std::uint32_t>(c - '0'); }

std::uint32_t parse_long_number(std::string_view text) {
  if (text.empty() || text.size() > 9) return kNotANumber;
  std::uint32_t number = 0;
  for (const char c : text) {
    if (digit_value(c) > 9) return kNotANumber;
    number = 10 * number + digit_value(c);
  }
  return number;
}

// Takes one digit or two without a branch on which.
[[gnu::always_inline]] inline std::uint32_t parse_word_number(std::string_view text) {
  if (text.size() - 1 >= 2) return parse_long_number(text);
  const std::uint32_t first = digit_value(text.front()), last = digit_value(text.back());
  const auto tens = static_cast<std::uint32_t>(text.size() - 1) * first;
  return std::max(first, last) > 9 ? kNotANumber : 10 * tens + last;
}

/// Whether every word of a short sentence leads to 0; false for a long one. Each word is pointed at
/// its head's head again and again, which unlike a walk has no branch to mispredict.
bool is_short_tree(std::span<const ConlluToken> tokens) {
  std::array<std::uint8_t, 256> ancestor;
  const std::size_t size = tokens.size();
  if (size >= ancestor.size()) return false;
  ancestor[0] = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (tokens[i].head > size) return false;
    ancestor[i + 1] = static_cast<std::uint8_t>(tokens[i].head);
  }
  for (int round = 0; round < 8; ++round) {
    unsigned left = 0;
    for (std::size_t i = 1; i <= size; ++i) left |= ancestor[i] = ancestor[ancestor[ancestor[i]]];
    if (left == 0) return true;
  }
  return false;
}

bool is_range_or_empty_node(std::string_view id) {
  const std::size_t mark = id.find_first_of("-.");
  return mark != std::string_view::npos && parse_word_number(id.substr(0, mark)) != kNotANumber &&
         parse_word_number(id.substr(mark + 1)) != kNotANumber;
}

/// Penn's verb tags cover the auxiliaries, which only the lemma and the relation tell apart.
[[gnu::always_inline]] inline bool is_auxiliary(const ConlluToken& token) {
  return token.lemma == "be" || token.deprel == "cop" || token.deprel.starts_with("aux");
}

/// The value of a comment "# name = value"; empty if it has none.
std::string comment_value(std::string_view comment) {
  const std::size_t equals = comment.find('=');
  return equals == std::string_view::npos ? "" : std::string(trimmed(comment.substr(equals + 1)));
}

/// TreeTagger writes <unknown> for a word that it lacks, and @card@ or @ord@ for a number.
[[gnu::always_inline]] inline bool lacks_lemma(const ConlluToken& token) {
  if (token.lemma.empty()) return true;
  const char first = token.lemma[0];
  if (first != '_' && first != '<' && first != '@') return false;
  return token.lemma != token.form && (token.lemma == "_" || token.lemma == "<unknown>" ||
                                       token.lemma == "@card@" || token.lemma == "@ord@");
}

[[gnu::always_inline]] inline std::uint32_t four_bytes(const char* text) {
  std::uint32_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

/// What add_token() makes of a usual line that is word `number` and has a head; false if that takes
/// more than a look. With `forms_for_lemmas`, a missing lemma needs no warning.
template <class Tags>
[[gnu::always_inline]] inline bool read_plain_token(const ConlluCells& cells, std::size_t number,
                                                    const Tags& known_tags, bool forms_for_lemmas,
                                                    ConlluToken& token) {
  token.form = cells[kForm];
  token.lemma = cells[kLemma];
  token.xpos = cells[kXpos];
  token.head = parse_word_number(cells[kHead]);
  if (token.head == kNotANumber || parse_word_number(cells[kId]) != number) return false;
  if (lacks_lemma(token)) [[unlikely]] {
    if (!forms_for_lemmas) return false;
    token.lemma = token.form;
  }
  // Where the root stands cannot be predicted, so it takes no branch.
  const std::string_view relation = cells[kDeprel];
  const bool is_root = (four_bytes(relation.data()) == four_bytes("ROOT")) & (relation.size() == 4);
  const std::array names{relation.data(), "root"};
  token.deprel = {names[is_root ? 1 : 0], relation.size()};
  if (token.deprel[0] >= 'A' && token.deprel[0] <= 'Z') return false;

  const auto* const tags = known_tags.find({cells.starts[kUpos], cells.ends[kXpos]}, '\0');
  if (tags == nullptr || tags->lower_case) return false;
  token.upos = tags->may_be_auxiliary && is_auxiliary(token) ? Upos::aux : tags->upos;
  return true;
}

/// Reads such tokens from `text` on, the first of which is word `number`, and moves `text` past
/// them. Returns how many there were, up to `room`.
template <class Tags>
SYNTAGMA_VECTORIZED std::size_t read_plain_lines(const char*& text, std::size_t number,
                                                 const Tags& known_tags, bool forms_for_lemmas,
                                                 ConlluToken* tokens, std::size_t room) {
  const char* line = text;
  std::size_t count = 0;
  const auto take = [&](const ConlluCells& cells) __attribute__((always_inline)) {
    if (!read_plain_token(cells, number + count, known_tags, forms_for_lemmas, tokens[count]))
      return false;
    line = cells.ends.back() + 1;
    return true;
  };
  for (; count < room; ++count) {
    const SeparatorBits bits(line);
    if (bits.others != 0) {
      if (ConlluCells cells; !split_short_line(line, bits, cells) || !take(cells)) break;
    } else if (ConlluCells cells; !split_usual_line(line, bits, cells) || !take(cells)) {
      break;
    }
  }
  text = line;
  return count;
}

/// What to do about a line of so many columns.
std::string columns_remedy(std::size_t count) {
  return fmt::format(
      "CoNLL-U has ten, separated by tabs; name any others with corpus.columns, kernel.columns or "
      "--columns, {}",
      count >= 13 ? "as for CoNLL-2009: \"ID FORM LEMMA _ XPOS _ _ _ HEAD _ DEPREL ...\""
      : count < 6 ? "as for TreeTagger: \"FORM XPOS LEMMA\""
                  : "as for CoreNLP: \"ID FORM LEMMA XPOS NER HEAD DEPREL\"");
}

/// Of markup. Other elements, such as <g/> or <name>, may stand inside a sentence.
bool bounds_sentence(std::string_view line) {
  line.remove_prefix(line.starts_with("</") ? 2 : 1);
  const std::string name = lower_case(line.substr(0, line.find_first_of(" >")));
  return name == "s" || name == "sentence" || name == "p" || name == "text" || name == "doc";
}

}  // namespace

bool ConlluReader::next(ConlluSentence& sentence) {
  sentence.tokens.clear();
  sentence.text.clear();
  sentence.comments.clear();
  sentence.has_heads = false;
  sentence.starts_document = next_document_.has_value();
  sentence.document_id = std::exchange(next_document_, std::nullopt).value_or("");
  sentence.line = lines_.line_number();
  comment_bytes_ = 0;
  rewritten_.clear();
  token_lines_.clear();
  lines_.forget_lines();
  if (!named_ && columns_ == kConlluColumns) read_usual_tokens(sentence);
  std::string_view line;
  while (sentence.tokens.empty() ? lines_.next(line) : lines_.next_keeping(line)) {
    const std::string_view text = trimmed(line);
    if (text.empty() || (text[0] == '<' && is_markup_line(text))) {
      if (!sentence.tokens.empty() && (text.empty() || bounds_sentence(text))) break;
    } else if (text[0] == '#' && is_comment(line)) {
      if (sentence.tokens.empty() && !read_comment(text, sentence)) break;
    } else if (!named_) {
      read_token(line, sentence);
      read_usual_tokens(sentence);
    } else if (!text.starts_with("-DOCSTART-")) {
      read_named_token(line, sentence);
      // TreeTagger leaves no blank line after a sentence.
      if (!named_->numbers_words() && sentence.tokens.back().xpos == "SENT") break;
    }
  }
  if (sentence.has_heads && !is_short_tree(sentence.tokens)) check_heads(sentence);
  if (!relation_map_.entries().empty()) {
    for (ConlluToken& token : sentence.tokens) token.deprel = relation_map_(token.deprel);
  }
  if (particles_ != Particles::apart) join_particles(sentence);
  if (!sentence.tokens.empty() || sentence.starts_document) return true;
  if (!unknown_tags_.empty()) warn_of_unknown_tags();
  return false;
}

// False if the comment begins a second document, so that the first has no words.
bool ConlluReader::read_comment(std::string_view line, ConlluSentence& sentence) {
  const std::string_view comment = trimmed(line.substr(1));
  const std::string_view name = trimmed(comment.substr(0, comment.find('=')));
  comment_bytes_ += line.size();
  if (comment_bytes_ > kMaxLineBytes || sentence.comments.size() == kMaxSentenceTokens) {
    throw InputError(lines_.location(),
                     fmt::format("a sentence has more than {} comments, or {} MiB of them",
                                 kMaxSentenceTokens, kMaxLineBytes >> 20),
                     "check that this is the right file");
  }
  if (name == "global.columns" && !columns_given_) read_header(comment_value(comment));
  if (name == "text") sentence.text = comment_value(comment);
  if (name.size() < comment.size()) sentence.comments.emplace_back(name, comment_value(comment));
  if (name != "newdoc" && name != "newdoc id" && name != "newdoc_id") return true;
  if (sentence.starts_document) {
    next_document_ = comment_value(comment);
    return false;
  }
  sentence.starts_document = true;
  sentence.document_id = comment_value(comment);
  sentence.line = lines_.line_number();
  return true;
}

[[gnu::always_inline]] inline void ConlluReader::add_token(const ConlluCells& cells,
                                                           ConlluSentence& sentence) {
  const std::size_t expected = sentence.tokens.size() + 1;
  if (parse_word_number(cells[kId]) != expected) {
    if (is_range_or_empty_node(cells[kId])) return;
    refuse_line(fmt::format("the word's number is '{:.40}', not {}", cells[kId], expected),
                "number each sentence's words from 1, and end it with a blank line");
  }
  if (expected > kMaxSentenceTokens) {
    refuse_line(fmt::format("the sentence has more than {} words", kMaxSentenceTokens), "split it");
  }
  columns_ = cells.count;

  ConlluToken& token = sentence.tokens.emplace_back();
  token.form = cells[kForm];
  token.lemma = cells[kLemma];
  token.xpos = cells[kXpos];
  token.deprel = cells[kDeprel];
  if (token.form.empty()) refuse_line("the word is empty", "give its form");
  if (lacks_lemma(token)) {
    token.lemma = token.form;
    if (!std::exchange(warned_of_lemmas_, true)) {
      warn(location(0), "where a word has no lemma, its lower-cased form is used");
    }
  }
  if (token.xpos.empty()) token.xpos = "_";
  const std::string_view both_tags(cells.starts[kUpos], cells.ends[kXpos]);
  const TagFacts tags =
      tags_.get(both_tags, '\0', [&] { return read_tags(cells[kUpos], token.xpos); });
  if (tags.lower_case) {
    for (char& c : rewritten_.emplace_back(token.xpos)) c -= c >= 'a' && c <= 'z' ? 'a' - 'A' : 0;
    token.xpos = rewritten_.back();
  }
  if (!token.deprel.empty() && token.deprel[0] >= 'A' && token.deprel[0] <= 'Z') {
    token.deprel = token.deprel == "ROOT" ? std::string_view("root")
                                          : rewritten_.emplace_back(lower_case(token.deprel));
  }
  token.upos = tags.may_be_auxiliary && is_auxiliary(token) ? Upos::aux : tags.upos;

  const std::uint32_t head = parse_word_number(cells[kHead]);
  const bool has_head = head != kNotANumber;
  if (!has_head && cells[kHead] != "_") {
    refuse_line(fmt::format("the head '{:.40}' is not a number", cells[kHead]),
                "give the number of the head word, or 0 for the root; if the columns are not "
                "CoNLL-U's, name them with corpus.columns or --columns");
  }
  if (expected == 1) {
    sentence.has_heads = has_head;
    sentence.line = lines_.line_number();
  } else if (has_head != sentence.has_heads) {
    refuse_line("only some words of the sentence have a head", "give each word its head");
  }
  token.head = has_head ? head : 0;
  token_lines_.emplace_back(expected - 1, lines_.line_number());
}

void ConlluReader::read_token(std::string_view line, ConlluSentence& sentence) {
  // CoNLL-X may lack its last two columns, but then on every line.
  const auto fits = [&](std::size_t count) {
    return count == kConlluColumns || (count == 8 && columns_ != kConlluColumns);
  };
  // Tabs at the end may stand before empty cells.
  ConlluCells cells = split_at_tabs(line.substr(line.find_first_not_of(" \t")));
  line = trimmed(line);
  if (cells.count != kConlluColumns) cells = split_at_tabs(line);
  if (!fits(cells.count)) {
    const std::size_t by_tabs = cells.count;
    cells = split_at_spaces(line);
    if (cells.count == 0 || !fits(cells.count) || by_tabs > 7) {
      const std::size_t count = by_tabs > 1 ? by_tabs : cells.count;
      refuse_line(fmt::format("the line has {} columns, not 10", count), columns_remedy(count));
    }
  }
  add_token(cells, sentence);
}

void ConlluReader::read_named_token(std::string_view line, ConlluSentence& sentence) {
  const std::vector<std::string_view> cells = named_->split(line);
  if (cells.empty()) {
    const std::size_t by_tabs = split_at_tabs(line).count;
    refuse_line(
        fmt::format("the line has {} columns, and {} are named",
                    by_tabs > 1 ? by_tabs : split_at_spaces(trimmed(line)).count, named_->count()),
        "name each column, with _ for one that is not read and ... for any more");
  }
  std::string& standard =
      rewritten_.emplace_back(named_->rearrange(cells, sentence.tokens.size() + 1));
  const std::size_t size = standard.size();
  standard.append(kTextPadding, '\0');
  add_token(split_at_tabs(std::string_view(standard).substr(0, size)), sentence);
}

// The fast path: reads the lines that follow for as long as split_usual_line() accepts them.
void ConlluReader::read_usual_tokens(ConlluSentence& sentence) {
  for (ConlluCells cells;;) {
    read_plain_tokens(sentence);
    const char* const text = lines_.unread();
    if (sentence.tokens.empty() || *text == '\n' ||
        !split_usual_line(text, SeparatorBits(text), cells))
      return;
    lines_.skip_line(cells.ends.back());
    add_token(cells, sentence);
  }
}

// The fastest: takes usual lines for as long as add_token() would have nothing to refuse, warn of,
// work out or rewrite.
void ConlluReader::read_plain_tokens(ConlluSentence& sentence) {
  const std::size_t first = sentence.tokens.size();
  if (first > 0 && !sentence.has_heads) return;
  const char* end = lines_.unread();
  for (std::size_t count = plain_.size(); count == plain_.size();) {
    const std::size_t size = sentence.tokens.size();
    count = read_plain_lines(end, size + 1, tags_, warned_of_lemmas_, plain_.data(),
                             std::min(plain_.size(), kMaxSentenceTokens - size));
    sentence.tokens.insert(sentence.tokens.end(), plain_.data(), plain_.data() + count);
  }
  if (sentence.tokens.size() == first) return;
  token_lines_.emplace_back(first, lines_.line_number() + 1);
  if (first == 0) sentence.line = lines_.line_number() + 1;
  sentence.has_heads = true;
  columns_ = kConlluColumns;
  lines_.skip_line(end - 1, sentence.tokens.size() - first);
}

std::size_t ConlluReader::line_of(std::size_t token) const {
  const auto [first, line] =
      *std::prev(std::ranges::upper_bound(token_lines_, std::pair(token, SIZE_MAX)));
  return line + (token - first);
}

// Walks up from each word until the path meets an earlier walk, so each word is visited once.
void ConlluReader::check_heads(const ConlluSentence& sentence) {
  const std::size_t size = sentence.tokens.size();
  visited_from_.assign(size + 1, 0);
  visited_from_[0] = UINT32_MAX;
  for (std::uint32_t start = 1; start <= size; ++start) {
    std::uint32_t word = start;
    while (visited_from_[word] == 0) {
      visited_from_[word] = start;
      const std::uint32_t head = sentence.tokens[word - 1].head;
      if (head > size) {
        throw SentenceError(
            location(line_of(word - 1)),
            fmt::format("the head {} is out of range: the sentence has {} words", head, size),
            "correct the head, and check that the file is whole");
      }
      word = head;
    }
    if (visited_from_[word] == start) {
      throw SentenceError(location(line_of(word - 1)),
                          fmt::format("the heads form a cycle through word {}", word),
                          "the heads must lead from each word to 0");
    }
  }
}

void ConlluReader::refuse_line(std::string_view cause, std::string_view remedy) {
  const SentenceError error(lines_.location(), cause, remedy);
  std::string_view line;
  while (lines_.next(line) && !trimmed(line).empty()) {
  }
  throw SentenceError(error);
}

}  // namespace syntagma
