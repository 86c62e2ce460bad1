#include "syntagma/formats/penn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/blocks.hpp"
#include "syntagma/formats/conll_scheme.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kBracketSpace = " \t\n\r\f\v";
constexpr std::string_view kTreeCommentMarks = "#*;%";

bool is_bracket_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// Appends the token at `at` to `out`, and moves past it.
void take_bracket_token(std::string_view text, std::size_t& at, bool escapes, std::string& out) {
  const auto is_bracket = [&](std::size_t i) {
    return i < text.size() && (text[i] == '(' || text[i] == ')');
  };
  for (; at < text.size() && !is_bracket_space(text[at]) && !is_bracket(at); ++at) {
    if (escapes && text[at] == '\\' && is_bracket(at + 1)) ++at;
    out += text[at];
  }
}

/// Takes a word, which may have a pair of brackets in it, as "pupil(s)" has.
void take_bracket_word(std::string_view text, std::size_t& at, bool escapes, std::string& out) {
  take_bracket_token(text, at, escapes, out);
  while (at < text.size() && text[at] == '(') {
    const std::size_t end = text.find_first_of("() \t\n", at + 1);
    if (end == text.npos || text[end] != ')') return;
    out.append("-LRB-").append(text.substr(at + 1, end - at - 1)).append("-RRB-");
    take_bracket_token(text, at = end + 1, escapes, out);
  }
}

/// Takes a label after its opening bracket. Tag sets name brackets "(", ")" and, in German, "$(".
void take_bracket_label(std::string_view text, std::size_t& at, bool escapes, bool inner,
                        std::string& out) {
  if (at < text.size() && text[at] >= 'A') return take_bracket_token(text, at, escapes, out);
  const std::string_view rest = text.substr(at);
  if (escapes && inner && (rest.starts_with("( ()") || rest.starts_with(") ))"))) {
    out = text[at++] == '(' ? "-LRB-" : "-RRB-";
    return;
  }
  at = std::min(text.find_first_not_of(kBracketSpace, at), text.size());
  if (rest.starts_with("$( ") || (escapes && rest.starts_with("$(-"))) {
    out = "$-LRB-";
    at += 2;
  }
  take_bracket_token(text, at, escapes, out);
}

/// Whether the label is a tag for brackets and `rest` has one as its word, unescaped.
bool has_bare_bracket(std::string_view label, std::string_view rest) {
  if (rest.size() < 3 || rest[2] != ')' || rest[0] != ' ' || (rest[1] != '(' && rest[1] != ')'))
    return false;
  const std::string tag = lower_case(label);
  return tag == "-lrb-" || tag == "-rrb-" || tag.starts_with("$-lrb-") || tag == "$[" ||
         tag == "punct" || tag == "ponct" || tag == "pu" || tag == "sym";
}

/// Whether `text`, which has a line end, is a single line that ends as a tree does.
bool is_one_line_of_tree(std::string_view text) {
  const std::size_t last = text.find_last_not_of(kBracketSpace);
  return text[last] == ')' && text.find('\n') > last;
}

}  // namespace

PennReader::PennReader(std::string_view text, Location start)
    : text_(text), counted_to_(std::move(start)), began_(counted_to_), outermost_(counted_to_) {}

PennReader::PennReader(LineReader& lines)
    : PennReader({}, {lines.location().file, lines.line_number() + 1}) {
  lines_ = &lines;
}

// Drops the text already read, except its last byte, which tells whether a line starts. Then reads
// until the buffer has doubled, so that rescanning a long tree takes linear time in all.
bool PennReader::read_on() {
  if (lines_ == nullptr) return false;
  locate(at_);
  const std::size_t dropped = at_ - std::min<std::size_t>(at_, 1);
  held_.erase(0, dropped);
  counted_ = at_ -= dropped;
  const std::size_t kept = held_.size(),
                    wanted = std::min(2 * kept, kMaxLineBytes) + kReadBlockBytes;
  for (std::string_view line; held_.size() < wanted && lines_->next(line);) {
    held_.append(line).push_back('\n');
  }
  text_ = held_;
  return held_.size() > kept;
}

Location PennReader::locate(std::size_t offset) {
  const std::string_view passed = text_.substr(counted_, offset - counted_);
  if (counted_to_.line > 0) {
    counted_to_.line += static_cast<std::size_t>(std::ranges::count(passed, '\n'));
  }
  counted_ = offset;
  return counted_to_;
}

// The length of the markup, or of the id before a tree, that stands at at_.
std::size_t PennReader::skip_beside_tree(bool starts_line) {
  std::string_view line = text_.substr(at_);
  if (line[0] != '<' && (!starts_line || is_tree_comment(line))) return 0;
  line = line.substr(0, line.find('\n'));
  if (line[0] == '<') return starts_line && is_markup_line(line) ? line.size() : line.find('>') + 1;
  const std::size_t id = tree_id_length(line);
  if (id > 0) {
    outermost_ = locate(at_);
    id_ = trimmed(line.substr(0, id));
    if (!std::exchange(warned_of_ids_, true)) {
      warn(outermost_, fmt::format("text before a tab and a tree, such as \"{:.40}\", is passed "
                                   "over as an id; if it is a label, give it with --labels",
                                   line.substr(0, id - 1)));
    }
  }
  return id;
}

void PennReader::skip_comment() {
  const std::string_view line = text_.substr(at_, text_.find('\n', at_) - at_);
  at_ += line.size();
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return;
  const std::string_view name = trimmed(line.substr(1, equals - 1));
  if (name == "id" || name == "sent_id") id_ = trimmed(line.substr(equals + 1));
}

bool PennReader::skip_to_tree() {
  id_.clear();
  while (at_ < text_.size() || read_on()) {
    if (is_bracket_space(text_[at_])) {
      ++at_;
      continue;
    }
    const bool starts_line = at_ == 0 || text_[at_ - 1] == '\n';
    if (text_[at_] == '(') {
      began_ = locate(at_);
      if (std::exchange(first_, false) || starts_line) outermost_ = began_;
      return true;
    }
    if (text_[at_] == ')') {
      throw InputError(outermost_, "the tree that begins here has an extra closing bracket",
                       "remove it, or write a bracket that is a word as -RRB-");
    }
    if (const std::size_t skipped = skip_beside_tree(starts_line); skipped > 0) {
      at_ += skipped;
      continue;
    }
    if (!starts_line || kTreeCommentMarks.find(text_[at_]) == std::string_view::npos) {
      std::string token;
      std::size_t end = at_;
      take_bracket_token(text_, end, false, token);
      throw InputError(starts_line ? locate(at_) : outermost_,
                       fmt::format("\"{:.40}\" stands outside any bracket", token),
                       "look for an extra closing bracket or a missing opening one; put a tab "
                       "between an id and its tree");
    }
    skip_comment();
  }
  return false;
}

// Moves on only if the tree is closed.
PennReader::Scan PennReader::scan_text(std::vector<Bracket>& tree, bool escapes) {
  tree.clear();
  std::vector<std::uint32_t> open;
  const auto add = [&]() -> Bracket& {
    if (!open.empty())
      tree[open.back()].children.push_back(static_cast<std::uint32_t>(tree.size()));
    return tree.emplace_back();
  };
  for (std::size_t at = at_; at < text_.size();) {
    if (tree.size() > kMaxTreeNodes || at - at_ > kMaxLineBytes) return Scan::too_large;
    if (is_bracket_space(text_[at])) {
      ++at;
    } else if (text_[at] == ')') {
      ++at;
      open.pop_back();
      if (!open.empty()) continue;
      at_ = at;
      return Scan::closed;
    } else if (text_[at] == '(') {
      const std::string_view before = text_.substr(at_, at - at_);
      const bool starts_line = before.ends_with('\n');
      Bracket& bracket = add();
      open.push_back(static_cast<std::uint32_t>(tree.size() - 1));
      bracket.padded = ++at < text_.size() && text_[at] == ' ';
      take_bracket_label(text_, at, escapes, open.size() > 1, bracket.label);
      bracket.spaced = at < text_.size() && is_bracket_space(text_[at]);
      // The next tree has begun. Reading on could pair this fault with a later extra bracket.
      if (starts_line && bracket.label == tree.front().label &&
          (is_wrapper_label(bracket.label) || is_one_line_of_tree(before))) {
        return Scan::unclosed;
      }
      if (escapes && has_bare_bracket(bracket.label, text_.substr(at))) {
        add() = {.label = text_[at + 1] == '(' ? "-LRB-" : "-RRB-", .bare = true};
        at += 2;
      }
    } else {
      const auto& siblings = tree[open.back()].children;
      const bool continues = !siblings.empty() && tree[siblings.back()].bare;
      Bracket& words = continues ? tree.back() : add();
      if (continues) words.label += ' ';
      words.bare = true;
      take_bracket_word(text_, at, escapes, words.label);
    }
  }
  return text_.size() - at_ > kMaxLineBytes ? Scan::too_large : Scan::needs_text;
}

PennReader::Scan PennReader::scan(std::vector<Bracket>& tree, bool escapes) {
  Scan result = scan_text(tree, escapes);
  while (result == Scan::needs_text && read_on()) result = scan_text(tree, escapes);
  return result;
}

bool PennReader::next(std::vector<Bracket>& tree) {
  if (!skip_to_tree()) return false;
  Scan result = scan(tree, true);
  // In "(SYM \)" the backslash is the word.
  if (result != Scan::closed) result = scan(tree, false);
  if (result == Scan::closed) return true;
  if (result == Scan::too_large) {
    throw InputError(began_,
                     fmt::format("the tree that begins here has an unclosed bracket, or more than "
                                 "the {} nodes or {} MiB that are allowed",
                                 kMaxTreeNodes, kMaxLineBytes >> 20),
                     "close the bracket, or split the tree");
  }
  throw InputError(began_, "the tree that begins here has an unclosed bracket",
                   "close it, write a bracket that is a word as -LRB-, or indent its later lines");
}

std::size_t tree_id_length(std::string_view line) {
  const std::size_t tab = line.find("\t(");
  // In a line of CoNLL, more columns follow a word that begins with a bracket.
  const bool tree = tab != line.npos && line.find('(') > tab &&
                    line.find('\t', tab + 1) > line.find_last_not_of(kBracketSpace);
  return tree ? tab + 1 : 0;
}

bool is_wrapper_label(std::string_view label) {
  return label.empty() || label == "ROOT" || label == "TOP" || label == "S1";
}

bool is_tree_comment(std::string_view line) {
  return line.find_first_not_of(kBracketSpace) == std::string_view::npos ||
         kTreeCommentMarks.find(line.front()) != std::string_view::npos;
}

}  // namespace syntagma
