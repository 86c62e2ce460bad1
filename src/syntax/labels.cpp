#include "syntax/labels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "syntagma/formats/penn.hpp"
#include "syntagma/formats/tags.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/syntax/heads.hpp"

namespace syntagma {
namespace {

/// Without function tags and indices. Sets `marked` if one of them marks a head.
std::string_view without_function_tags(std::string_view label, bool& marked) {
  const auto is_tag_letter = [](char c) {
    return (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  };
  for (;;) {
    const std::size_t cut = label.find_last_of("-=");
    if (cut == label.npos || cut == 0) return label;
    const std::string_view tag = label.substr(cut + 1);
    if (tag.empty() || !std::ranges::all_of(tag, is_tag_letter)) return label;
    marked |= tag == "H" || tag == "HD";
    label.remove_suffix(tag.size() + 1);
  }
}

/// Reads the marks that Berkeley's and Stanford's parsers and NLTK leave in binarized trees.
void find_base(LabelParts& parts) {
  std::string_view label = parts.base = parts.inner = parts.category;
  const auto is_mark = [](char c) { return c == '@' || c == '|' || c == '^' || c == '+'; };
  if (label.size() < 2 || std::ranges::none_of(label, is_mark)) return;
  parts.intermediate = label[0] == '@' || label.find('|', 1) != label.npos;
  if (label[0] == '@') label.remove_prefix(1);
  label = label.substr(0, std::min(label.find_first_of("|^", 1), label.find("->", 1)));
  bool ignored = false;
  parts.base = without_function_tags(label.substr(0, label.find('+', 1)), ignored);
  parts.inner = without_function_tags(label.substr(label.rfind('+') + 1), ignored);
}

}  // namespace

bool is_kelp_label(std::string_view label) {
  return label.starts_with(kKelpWord) || label.starts_with(kKelpTag) ||
         label.starts_with("SYNT##") || label.starts_with("COMP##");
}

std::string unescape_word(std::string_view text) {
  constexpr std::pair<std::string_view, char> kEscapes[] = {
      {"-LRB-", '('}, {"-RRB-", ')'}, {"-LSB-", '['}, {"-RSB-", ']'}, {"-LCB-", '{'},
      {"-RCB-", '}'}, {"-lrb-", '('}, {"-rrb-", ')'}, {"\\/", '/'},   {"\\*", '*'}};
  if (std::ranges::none_of(text, [](char c) { return c == '-' || c == '\\'; })) return to_nfc(text);
  std::string word;
  while (!text.empty()) {
    const auto* escape = std::end(kEscapes);
    if (text.front() == '-' || text.front() == '\\') {
      escape =
          std::ranges::find_if(kEscapes, [&](const auto& e) { return text.starts_with(e.first); });
    }
    const bool escaped = escape != std::end(kEscapes);
    word += escaped ? escape->second : text.front();
    text.remove_prefix(escaped ? escape->first.size() : 1);
  }
  return to_nfc(word);
}

std::string unescape_head(std::string_view head) {
  return unescape_word(head.ends_with("::") ? head.substr(0, head.size() - 2) : head);
}

LabelParts split_label(std::string_view label) {
  LabelParts parts{.written = label, .category = label, .base = label, .inner = label};
  if (is_kelp_label(label)) return parts;
  // A feature of a categorial grammar, as in S[dcl], is no head.
  if (const std::size_t open = label.rfind('[');
      open != label.npos && open > 0 && label.back() == ']') {
    const std::string_view inside = label.substr(open + 1, label.size() - open - 2);
    if (inside.find("::") != label.npos || inside.find('/') != label.npos) {
      parts = {label.substr(0, open), label.substr(0, open), inside};
    }
  }
  parts.category = without_function_tags(parts.category, parts.marked);
  find_base(parts);
  return parts;
}

bool is_known_label(std::string_view label) {
  return parse_tag(label) != Upos::none || has_head_rule(label) || is_wrapper_label(label);
}

void UnknownLabels::add(std::set<std::string>& labels, std::string_view label) {
  constexpr std::size_t kMostReported = 12;
  if (labels.size() < kMostReported) labels.emplace(label.substr(0, 30));
}

void UnknownLabels::warn_about(const std::string& file) const {
  if (!phrases.empty()) {
    warn({file}, fmt::format("no head rule knows the labels {}, so their first child is the head; "
                             "mark heads (NP-H), or set kernel.heads or --heads to left or right",
                             fmt::join(phrases, " ")));
  }
  if (!tags.empty()) {
    warn({file},
         fmt::format("words stand under {}, which are not known as tags, and so have no "
                     "class; rename tags with corpus.tag_map or --tag-map, and read programs "
                     "with kernel.node_labels or --node-labels verbatim",
                     fmt::join(tags, " ")));
  }
}

}  // namespace syntagma
