#include "syntax/dialects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/text_pieces.hpp"
#include "syntagma/formats/tags.hpp"
#include "syntagma/syntax/heads.hpp"
#include "syntax/labels.hpp"

namespace syntagma {
namespace {

/// A head in square brackets stays as it is.
std::string label_in_capitals(std::string label) {
  for (char& c : label) {
    if (c == '[') break;
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return label;
}

/// The tag of "the/DT"; empty if the token has none.
std::string_view slashed_tag(std::string_view token) {
  const std::size_t slash = token.rfind('/');
  if (slash == token.npos || slash == 0 || has_small_letter(token.substr(slash))) return {};
  return token.substr(slash + 1);
}

bool has_tagged_leaves(std::span<const Bracket> brackets) {
  bool known = false;
  for (const Bracket& parent : brackets) {
    for (const std::uint32_t child : parent.children) {
      if (!brackets[child].bare) continue;
      for (std::string_view words = brackets[child].label; !words.empty();) {
        const std::string_view tag = slashed_tag(take_piece(words, ' '));
        if (tag.empty()) return false;
        known |= parse_tag(tag) != Upos::none && parse_tag(parent.label) == Upos::none;
      }
    }
  }
  return known;
}

}  // namespace

std::vector<Bracket> with_capital_labels(std::span<const Bracket> brackets) {
  std::size_t labels = 0, known = 0;
  for (const Bracket& bracket : brackets) {
    if (bracket.children.empty()) continue;
    if (has_capital(bracket.label)) return {};
    if (!has_small_letter(bracket.label)) continue;
    ++labels;
    known += is_known_label(split_label(label_in_capitals(bracket.label)).base) ? 1 : 0;
  }
  if (3 * known <= 2 * labels) return {};
  std::vector<Bracket> raised(brackets.begin(), brackets.end());
  for (Bracket& bracket : raised) {
    if (!bracket.children.empty() || bracket.spaced)
      bracket.label = label_in_capitals(bracket.label);
  }
  return raised;
}

std::vector<Bracket> with_preterminals(std::span<const Bracket> brackets) {
  if (!has_tagged_leaves(brackets)) return {};
  std::vector<Bracket> tree;
  std::vector<std::uint32_t> new_parent(brackets.size());
  const auto add = [&](std::uint32_t parent, std::string_view label, bool bare) {
    const auto place = static_cast<std::uint32_t>(tree.size());
    if (place > 0) tree[parent].children.push_back(place);
    tree.push_back({.label = std::string(label), .bare = bare});
    return place;
  };
  for (std::size_t b = 0; b < brackets.size(); ++b) {
    if (!brackets[b].bare) {
      const std::uint32_t place = add(new_parent[b], brackets[b].label, false);
      for (const std::uint32_t child : brackets[b].children) new_parent[child] = place;
      continue;
    }
    for (std::string_view words = brackets[b].label; !words.empty();) {
      const std::string_view token = take_piece(words, ' '), tag = slashed_tag(token);
      add(add(new_parent[b], tag, false), token.substr(0, token.size() - tag.size() - 1), true);
    }
  }
  return tree;
}

void check_labelled(std::span<const Bracket> brackets, const Location& where) {
  // Such trees begin "( the fox" or "((the fox) (ate", and their seeming labels are small words.
  const Bracket& root = brackets[0];
  if (root.label.empty() ? root.children.size() < 2 : !root.padded) return;
  std::size_t labels = 0, words = 0;
  std::string_view example;
  for (const Bracket& bracket : brackets) {
    if (bracket.children.empty() || bracket.label.empty()) continue;
    ++labels;
    if (!has_small_letter(bracket.label) || bracket.label.find_first_of("[#") != example.npos)
      continue;
    if (words++ == 0) example = bracket.label;
  }
  if (2 * words <= labels) return;
  throw InputError(
      where,
      fmt::format(
          "these brackets seem to have no labels, so that the word \"{:.40}\" would be read as one",
          example),
      "give each bracket a label, as in (X the fox); if it is one, set kernel.node_labels or "
      "--node-labels to raw or verbatim");
}

bool is_treebank_note(std::string_view parent, std::string_view leaf) {
  if (parent == "CODE") return leaf.starts_with('<') || leaf.starts_with('{');
  if (!leaf.starts_with('*') || !has_head_rule(parent)) return false;
  leaf = leaf.substr(0, leaf.find('-'));
  return leaf.ends_with('*');
}

}  // namespace syntagma
