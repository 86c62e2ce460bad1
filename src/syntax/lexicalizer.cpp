#include "syntax/lexicalizer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/syntax/heads.hpp"
#include "syntagma/syntax/morphology.hpp"
#include "syntax/dialects.hpp"

namespace syntagma {
namespace {

class Lexicalizer {
 public:
  Lexicalizer(std::span<const Bracket> brackets, std::span<const Bracket> written,
              const TreeSettings& settings, const Location& where, const BracketContext& context)
      : brackets_(brackets),
        written_(written),
        settings_(settings),
        where_(where),
        context_(context),
        tag_map_(LabelMap::of_tags(settings.tag_map)),
        nodes_(brackets.size()) {
    classify();
    for (std::size_t b = brackets.size(); b-- > 0;) {
      const auto& children = brackets[b].children;
      if (children.empty()) continue;
      nodes_[b].kept &= std::ranges::any_of(children, [&](auto c) { return nodes_[c].kept; });
    }
    words_.reserve(brackets.size() / 2);
    const bool binarized =
        std::ranges::any_of(nodes_, [](auto& n) { return n.label.intermediate; });
    if (binarized) members_.resize(nodes_.size());
    for (std::uint32_t b = 1; b < brackets.size(); ++b) {
      Node& node = nodes_[b];
      const Node& parent = nodes_[node.parent];
      node.kept &= parent.kept;
      node.phrase = is_intermediate(node.parent) ? parent.phrase : node.parent;
      if (binarized && node.kept && !is_intermediate(b)) members_[node.phrase].push_back(b);
    }
    for (std::uint32_t b = 0; b < brackets.size(); ++b) {
      if (!nodes_[b].word || !nodes_[b].kept) continue;
      nodes_[b].place = static_cast<std::uint32_t>(words_.size());
      words_.push_back(word_of(b));
    }
  }

  Tree build() && {
    tree_.reserve(brackets_.size());
    std::vector<std::pair<std::uint32_t, std::size_t>> path{{0, 0}};
    while (!path.empty()) {
      const auto [b, next] = path.back();
      if (nodes_[b].kept && next < brackets_[b].children.size()) {
        if (next == 0) trace_head(b);
        ++path.back().second;
        path.emplace_back(brackets_[b].children[next], 0);
        continue;
      }
      if (nodes_[b].kept && !nodes_[b].outer) emit(b);
      path.pop_back();
    }
    return std::move(tree_);
  }

 private:
  struct Node {
    LabelParts label;
    std::uint32_t parent = 0;
    std::uint32_t phrase = 0;  ///< its parent, were the tree not binarized
    bool kept = true, outer = false, word = false;
    bool leads_to_head = false;  ///< of its phrase, if that is binarized
    std::string_view lemma;
    Upos upos = Upos::none;   ///< of a word, and of its pre-terminal
    std::uint32_t place = 0;  ///< of a word, in words_
  };

  bool is_intermediate(std::uint32_t b) const {
    return b > 0 && nodes_[b].label.intermediate && !nodes_[nodes_[b].parent].outer &&
           !brackets_[b].children.empty() && !nodes_[brackets_[b].children[0]].word;
  }

  /// "(HYPH )" is a tag without a word, whereas in "(A(B(c)))" the "(c)" is a word.
  bool is_empty_preterminal(const Bracket& bracket, bool tree_has_bare_words) const {
    if (bracket.bare || !bracket.children.empty() || is_kelp_label(bracket.label)) return false;
    const bool tag = parse_tag(bracket.label) != Upos::none && bracket.label.size() > 1 &&
                     lower_case(bracket.label) != bracket.label;
    return bracket.spaced ? tree_has_bare_words || tag : tree_has_bare_words && tag;
  }

  /// A sentence's id stands beside its tree, inside the outer bracket.
  bool is_note(std::uint32_t b) const {
    const Node& node = nodes_[b];
    if (settings_.raw_labels || b == 0) return false;
    if (brackets_[b].bare)
      return is_treebank_note(nodes_[node.parent].label.category, node.label.written);
    const std::string_view label = node.label.category;
    return (label == "ID" || label == "METADATA" || label == "CODE") && nodes_[node.parent].outer &&
           brackets_[node.parent].children.size() > 1;
  }

  void classify() {
    const bool has_bare_words = std::ranges::any_of(brackets_, &Bracket::bare);
    const auto lemmas = context_.lemmas;
    std::size_t words = 0;
    for (std::uint32_t b = 0; b < brackets_.size(); ++b) {
      const Bracket& bracket = brackets_[b];
      Node& node = nodes_[b];
      const bool leaf = bracket.children.empty();
      for (const std::uint32_t child : bracket.children) nodes_[child].parent = b;
      node.label = leaf ? LabelParts{.written = bracket.label,
                                     .category = bracket.label,
                                     .base = bracket.label}
                        : split_label(bracket.label);
      const std::string_view category = node.label.category;
      node.outer = is_wrapper_label(category) && !bracket.bare &&
                   (b == 0 || nodes_[node.parent].outer) &&
                   (leaf || !(settings_.raw_labels || brackets_[bracket.children[0]].bare));
      if (category.empty() && !node.outer && !settings_.raw_labels &&
          (!leaf || brackets_[node.parent].children.size() > 1)) {
        throw InputError(
            where_, "the tree that begins here has a bracket without a label",
            "label each bracket, and write a bracket that is a word as -LRB- or -RRB-");
      }
      if ((leaf && (node.outer || category.empty())) || is_note(b)) {
        node.kept = false;
      } else if (is_empty_preterminal(bracket, has_bare_words)) {
        warn({where_.file}, fmt::format("({} ) has no word and is left out; kernel.node_labels or "
                                        "--node-labels verbatim keeps it",
                                        bracket.label));
        node.kept = false;
      } else if (category == "-NONE-" && !leaf) {
        node.kept = settings_.raw_labels;
      }
      node.word = node.kept && (is_kelp_label(category) ? category.starts_with(kKelpWord) : leaf);
      if (!node.word) continue;
      if (words < lemmas.size()) node.lemma = lemmas[words];
      if (words < context_.tags.size()) node.upos = context_.tags[words];
      ++words;
    }
    if (!lemmas.empty() && words != lemmas.size()) {
      throw InputError(where_,
                       fmt::format("a tree has {} words and {} lemmas", words, lemmas.size()),
                       "give one lemma for each word");
    }
  }

  /// Penn tags call auxiliaries verbs; the corpus, and so the word vectors, do not.
  bool is_auxiliary(std::string_view lemma, std::uint32_t tag) const {
    if (!settings_.english) return false;
    if (lemma != "have" && lemma != "do") return lemma == "be";
    const std::uint32_t phrase = nodes_[tag].phrase;
    return std::ranges::any_of(
        members_.empty() ? brackets_[phrase].children : members_[phrase],
        [&](std::uint32_t c) { return c > tag && nodes_[c].label.base == "VP"; });
  }

  /// Also gives the word's pre-terminal its universal tag.
  TreeWord word_of(std::uint32_t b) {
    const Node& node = nodes_[b];
    std::string_view text = brackets_[b].label;
    if (text.starts_with(kKelpWord)) {
      text.remove_prefix(kKelpWord.size());
      const std::size_t mark = text.rfind("::");
      const std::string_view lemma = text.substr(0, mark);
      const char tag = mark != text.npos && mark + 2 < text.size() ? text[mark + 2] : 'x';
      return {std::string(lemma),
              word_key(lemma, is_content_tag(tag) && lemma != "be" ? tag : 'x')};
    }
    std::string form = unescape_word(text);
    Node& parent = nodes_[node.parent];
    const LabelParts& tag = parent.label;
    const bool only_child = brackets_[node.parent].children.size() == 1;
    Upos upos = parse_tag(tag_map_(tag.inner));
    if (upos == Upos::none) upos = node.upos;
    if (only_child) parent.upos = node.upos == Upos::none ? upos : node.upos;
    if (tag.head.find("::") != text.npos && only_child) {
      return {std::move(form), unescape_head(tag.head)};
    }
    if (const auto [lemma, coarse] = split_key(form); coarse != '\0') {
      return {std::string(lemma), word_key(lemma, coarse)};
    }
    const std::string lemma = !node.lemma.empty() ? lower_case(unescape_word(node.lemma))
                              : settings_.english ? english_lemma(form, tag.inner)
                                                  : form;
    if (upos == Upos::verb && is_auxiliary(lemma, node.parent)) upos = parent.upos = Upos::aux;
    if (context_.unknown != nullptr && (upos == Upos::none || !only_child) &&
        tag.inner != "-NONE-") {
      UnknownLabels::add(context_.unknown->tags, tag.category);
    }
    return {std::move(form), word_key(lemma, upos)};
  }

  /// By the marks on `children`, or else by rule.
  std::size_t rule_head(const LabelParts& label, std::span<const std::uint32_t> children) const {
    const auto marked =
        std::ranges::find_if(children, [&](auto c) { return nodes_[c].label.marked; });
    if (marked != children.end()) return static_cast<std::size_t>(marked - children.begin());
    if (children.size() < 2 || settings_.heads == HeadRule::left) return 0;
    if (settings_.heads == HeadRule::right) return children.size() - 1;
    if (!settings_.english) {
      throw InputError(
          where_,
          fmt::format("{} has no marked head, and Collins's rules are for English", label.category),
          "mark heads (NP-H), or set kernel.heads to left or right");
    }
    if (context_.unknown != nullptr && !has_head_rule(label.inner) &&
        !is_wrapper_label(label.inner)) {
      UnknownLabels::add(context_.unknown->phrases, label.category);
    }
    std::vector<std::string_view> categories;
    categories.reserve(children.size());
    for (const std::uint32_t c : children) categories.push_back(nodes_[c].label.base);
    if (settings_.heads == HeadRule::collins) return collins_head(label.inner, categories);
    std::vector<bool> auxiliaries;
    for (const std::uint32_t c : children)
      auxiliaries.push_back(nodes_[c].upos == Upos::aux && nodes_[c].label.base != "MD");
    return semantic_head(label.inner, categories, auxiliaries);
  }

  /// A binarized phrase has the head that it would have unbinarized.
  void trace_head(std::uint32_t b) {
    const Node& node = nodes_[b];
    if (members_.empty() || members_[b].empty() || !node.label.head.empty() ||
        std::ranges::none_of(brackets_[b].children, [&](auto c) { return is_intermediate(c); })) {
      return;
    }
    for (auto c = members_[b][rule_head(node.label, members_[b])]; c != b; c = nodes_[c].parent) {
      nodes_[c].leads_to_head = true;
    }
  }

  /// `children` are the last roots of the tree so far.
  std::size_t head_of(const LabelParts& label, std::span<const std::uint32_t> children) const {
    if (children.size() < 2) return 0;
    const auto roots = tree_.roots().last(children.size());
    const std::string named = label.head.empty() ? std::string() : unescape_head(label.head);
    for (std::size_t c = 0; c < children.size(); ++c) {
      const Node& child = nodes_[children[c]];
      if (child.label.marked || child.leads_to_head) return c;
      if (tree_.head(roots[c]) == Tree::kNoWord) continue;
      const TreeWord& word = tree_.words()[tree_.head(roots[c])];
      if (!named.empty() && (named == word.key || named.starts_with(word.form + '/'))) return c;
      if (child.label.category.starts_with(kKelpTag)) return c;
    }
    if (is_kelp_label(label.category)) {
      const auto headed = [&](Tree::Node n) { return tree_.head(n) != Tree::kNoWord; };
      return static_cast<std::size_t>(std::ranges::find_if(roots, headed) - roots.begin()) %
             roots.size();
    }
    // In a binarized phrase, a node beside the head's path needs no rule of another language.
    return label.intermediate && !settings_.english && settings_.heads != HeadRule::right
               ? 0
               : rule_head(label, children);
  }

  void emit(std::uint32_t b) {
    const auto is_dropped = [&](std::uint32_t c) { return !nodes_[c].kept; };
    std::span<const std::uint32_t> children = brackets_[b].children;
    std::vector<std::uint32_t> kept;
    if (std::ranges::any_of(children, is_dropped)) {
      std::ranges::remove_copy_if(children, std::back_inserter(kept), is_dropped);
      children = kept;
    }
    Node& node = nodes_[b];
    const LabelParts& label = node.label;
    if (node.word) {
      const bool as_written = settings_.raw_labels || is_kelp_label(label.written);
      tree_.add_word(as_written ? to_nfc(label.written) : unescape_word(label.written),
                     std::move(words_[node.place]), children.size());
    } else if (settings_.universal_tags && node.upos != Upos::none) {
      tree_.add_node(std::string(tag_name(node.upos)), children.size(), 0);
    } else {
      tree_.add_node(settings_.raw_labels ? written_[b].label.substr(0, label.written.size())
                                          : std::string(label.category),
                     children.size(), head_of(label, children));
    }
  }

  std::span<const Bracket> brackets_, written_;
  const TreeSettings& settings_;
  const Location& where_;
  const BracketContext& context_;
  LabelMap tag_map_;
  std::vector<Node> nodes_;
  /// Of a binarized tree alone: the children that each node would have unbinarized.
  std::vector<std::vector<std::uint32_t>> members_;
  std::vector<TreeWord> words_;
  Tree tree_;
};

}  // namespace

Tree lexicalize_penn(std::span<const Bracket> brackets, std::span<const Bracket> written,
                     const TreeSettings& settings, const Location& where,
                     const BracketContext& context) {
  return Lexicalizer(brackets, written, settings, where, context).build();
}

}  // namespace syntagma
