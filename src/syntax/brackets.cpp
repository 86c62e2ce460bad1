#include "syntagma/syntax/brackets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/text_pieces.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntax/dialects.hpp"
#include "syntax/lexicalizer.hpp"

namespace syntagma {
namespace {

/// Cuts the first word off a run of them. A backslash keeps a space in it, unless it stands alone.
std::string take_verbatim_word(std::string_view& words) {
  std::string word(take_piece(words, ' '));
  while (word.size() > 1 && word.back() == '\\' && !words.empty()) {
    word.back() = ' ';
    word += take_piece(words, ' ');
  }
  return word;
}

/// Every bracket is a node, and every token outside a label is a word.
Tree verbatim_tree(std::span<const Bracket> brackets, HeadRule heads, bool single_words) {
  Tree tree;
  if (std::ranges::all_of(brackets, &std::string::empty, &Bracket::label)) return tree;
  struct Step {
    std::uint32_t bracket;
    std::size_t next = 0, roots_before = 0;
  };
  for (std::vector<Step> path{{0}}; !path.empty();) {
    const Step step = path.back();
    const Bracket& bracket = brackets[step.bracket];
    if (step.next < bracket.children.size()) {
      ++path.back().next;
      path.push_back({bracket.children[step.next], 0, tree.roots().size()});
      continue;
    }
    path.pop_back();
    const std::string text = to_nfc(bracket.label);
    if (!bracket.bare) {
      const std::size_t children = tree.roots().size() - step.roots_before;
      tree.add_node(text, children, heads == HeadRule::right ? children - 1 : 0);
      continue;
    }
    const auto add = [&](const std::string& word) {
      tree.add_word(word, {word, word_key(word, '\0')});
    };
    if (single_words) {
      add(text);
      continue;
    }
    for (std::string_view words = text; !words.empty() && tree.size() <= kMaxTreeNodes;)
      add(take_verbatim_word(words));
  }
  return tree;
}

Tree linguistic_tree(std::span<const Bracket> brackets, const TreeSettings& settings,
                     const Location& where, const BracketContext& context) {
  const auto or_else = [](const std::vector<Bracket>& changed, std::span<const Bracket> same) {
    return changed.empty() ? same : std::span<const Bracket>(changed);
  };
  const auto tagged = settings.raw_labels ? std::vector<Bracket>() : with_preterminals(brackets);
  const auto written = or_else(tagged, brackets);
  const auto raised = with_capital_labels(written);
  if (!settings.raw_labels) check_labelled(or_else(raised, written), where);
  return lexicalize_penn(or_else(raised, written), written, settings, where, context);
}

}  // namespace

Tree read_bracketed_tree(std::span<const Bracket> brackets, const TreeSettings& settings,
                         const Location& where, const BracketContext& context) {
  if (brackets.empty()) return {};
  Tree tree = settings.verbatim ? verbatim_tree(brackets, settings.heads, context.single_words)
                                : linguistic_tree(brackets, settings, where, context);
  check_tree_size(tree, where);
  return tree;
}

Tree read_bracketed_forest(std::string_view text, const TreeSettings& settings,
                           const Location& where, const BracketContext& context) {
  PennReader reader(text, where);
  Tree forest;
  for (std::vector<Bracket> brackets; reader.next(brackets);) {
    if (!context.lemmas.empty() && !forest.empty()) {
      throw InputError(reader.location(), "one sentence has several trees",
                       "put one bracket around them");
    }
    forest.append(read_bracketed_tree(brackets, settings, reader.location(), context));
    check_tree_size(forest, reader.location());
  }
  return forest;
}

Tree lexicalize(std::span<const Bracket> brackets, const TreeSettings& settings,
                const Location& where, std::span<const std::string> lemmas) {
  return read_bracketed_tree(brackets, settings, where, {lemmas});
}

Tree parse_brackets(std::string_view text, const TreeSettings& settings, const Location& where,
                    std::span<const std::string> lemmas) {
  return read_bracketed_forest(text, settings, where, {lemmas});
}

void check_tree_size(const Tree& tree, const Location& where) {
  if (tree.size() <= kMaxTreeNodes) return;
  throw InputError(where,
                   fmt::format("the tree of this text has more than {} nodes", kMaxTreeNodes),
                   "split the text");
}

}  // namespace syntagma
