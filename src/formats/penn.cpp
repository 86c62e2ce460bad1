#include "syntagma/formats/penn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/blocks.hpp"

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

bool is_outer_label(std::string_view label) {
  return label.empty() || label == "ROOT" || label == "TOP" || label == "S1";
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

bool PennReader::skip_to_tree() {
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
    if (!starts_line || kTreeCommentMarks.find(text_[at_]) == std::string_view::npos) {
      std::string token;
      std::size_t end = at_;
      take_bracket_token(text_, end, false, token);
      throw InputError(starts_line ? locate(at_) : outermost_,
                       fmt::format("\"{:.40}\" stands outside any bracket", token),
                       "look for an extra closing bracket or a missing opening one");
    }
    at_ = std::min(text_.find('\n', at_), text_.size());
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
      at = std::min(text_.find_first_not_of(kBracketSpace, at + 1), text_.size());
      take_bracket_token(text_, at, escapes, bracket.label);
      bracket.spaced = at < text_.size() && is_bracket_space(text_[at]);
      // The next tree has begun. Reading on could pair this fault with a later extra bracket.
      if (starts_line && bracket.label == tree.front().label &&
          (is_outer_label(bracket.label) || is_one_line_of_tree(before))) {
        return Scan::unclosed;
      }
    } else {
      const auto& siblings = tree[open.back()].children;
      const bool continues = !siblings.empty() && tree[siblings.back()].bare;
      Bracket& words = continues ? tree.back() : add();
      if (continues) words.label += ' ';
      words.bare = true;
      take_bracket_token(text_, at, escapes, words.label);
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

TreeExample parse_tree_example(std::string_view line, const Location& where) {
  const auto find_tree = [&](std::size_t from) {
    return std::min(line.find("|BT|", from), line.find("|BT:", from));
  };
  TreeExample example;
  const std::string_view text =
      line.substr(std::min(line.find_first_not_of(kBracketSpace), line.size()));
  example.label = text.substr(0, text.find_first_of(" \t|"));
  for (std::size_t at = find_tree(0); at != std::string_view::npos;) {
    const std::size_t bar = line.find('|', at + 1);
    const std::size_t end = bar == std::string_view::npos ? bar : line.find("|ET|", bar);
    if (end == std::string_view::npos) {
      throw InputError(where, "a tree is not closed by |ET|", "keep each example on one line");
    }
    const std::string_view name = line.substr(at + 3, bar - at - 3);
    const std::size_t begin = std::min(bar + 1, end);
    at = find_tree(bar + 1);
    example.views.push_back({std::string(name.substr(name.empty() ? 0 : 1)),
                             line.substr(begin, std::min(at, end) - begin)});
  }
  if (example.views.empty()) {
    throw InputError(where, "this example has no tree", "put one between |BT| and |ET|");
  }
  return example;
}

bool is_tree_comment(std::string_view line) {
  return line.find_first_not_of(kBracketSpace) == std::string_view::npos ||
         kTreeCommentMarks.find(line.front()) != std::string_view::npos;
}

}  // namespace syntagma
