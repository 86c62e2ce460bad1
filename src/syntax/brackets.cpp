#include "syntagma/syntax/brackets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/syntax/heads.hpp"
#include "syntagma/syntax/morphology.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kKelpWord = "LEX##", kKelpTag = "POS##";

bool is_kelp_label(std::string_view label) {
  return label.starts_with(kKelpWord) || label.starts_with(kKelpTag) ||
         label.starts_with("SYNT##") || label.starts_with("COMP##");
}

std::string unescape_word(std::string_view text) {
  constexpr std::pair<std::string_view, char> kEscapes[] = {
      {"-LRB-", '('}, {"-RRB-", ')'}, {"-LSB-", '['}, {"-RSB-", ']'}, {"-LCB-", '{'},
      {"-RCB-", '}'}, {"-lrb-", '('}, {"-rrb-", ')'}, {"\\/", '/'},   {"\\*", '*'}};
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

/// The key that to_brackets() wrote as a head.
std::string unescape_head(std::string_view head) {
  return unescape_word(head.ends_with("::") ? head.substr(0, head.size() - 2) : head);
}

/// A constituent's label, taken apart.
struct LabelParts {
  std::string_view written;   ///< without the head in square brackets
  std::string_view category;  ///< also without function tags and indices
  std::string_view head;      ///< "dog::n" or "dog/NN"
  bool marked = false;        ///< as its parent's head
};

LabelParts split_label(std::string_view label) {
  LabelParts parts{label, label};
  if (is_kelp_label(label)) return parts;
  // A feature of a categorial grammar, as in S[dcl], is no head.
  if (const std::size_t open = label.rfind('[');
      open != label.npos && open > 0 && label.back() == ']') {
    const std::string_view inside = label.substr(open + 1, label.size() - open - 2);
    if (inside.find("::") != label.npos || inside.find('/') != label.npos) {
      parts = {label.substr(0, open), label.substr(0, open), inside};
    }
  }
  const auto is_tag_letter = [](char c) {
    return (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  };
  for (;;) {
    const std::size_t cut = parts.category.find_last_of("-=");
    if (cut == label.npos || cut == 0) return parts;
    const std::string_view tag = parts.category.substr(cut + 1);
    if (tag.empty() || !std::ranges::all_of(tag, is_tag_letter)) return parts;
    parts.marked |= tag == "H" || tag == "HD";
    parts.category.remove_suffix(tag.size() + 1);
  }
}

class Lexicalizer {
 public:
  Lexicalizer(std::span<const Bracket> brackets, const TreeSettings& settings,
              const Location& where, std::span<const std::string> lemmas)
      : brackets_(brackets), settings_(settings), where_(where), nodes_(brackets.size()) {
    classify(lemmas);
    for (std::size_t b = brackets.size(); b-- > 0;) {
      const auto& children = brackets[b].children;
      if (children.empty()) continue;
      nodes_[b].kept &= std::ranges::any_of(children, [&](auto c) { return nodes_[c].kept; });
    }
  }

  Tree build() && {
    std::vector<std::pair<std::uint32_t, std::size_t>> path{{0, 0}};
    while (!path.empty()) {
      const auto [b, next] = path.back();
      if (nodes_[b].kept && next < brackets_[b].children.size()) {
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
    bool kept = true, outer = false, word = false;
    std::string_view lemma;
  };

  /// "(HYPH )" is a tag without a word, whereas in "(A(B(c)))" the "(c)" is a word.
  bool is_empty_preterminal(const Bracket& bracket, bool tree_has_bare_words) const {
    if (bracket.bare || !bracket.children.empty() || is_kelp_label(bracket.label)) return false;
    const bool tag = parse_tag(bracket.label) != Upos::none && bracket.label.size() > 1 &&
                     lower_case(bracket.label) != bracket.label;
    return bracket.spaced ? tree_has_bare_words || tag : tree_has_bare_words && tag;
  }

  void classify(std::span<const std::string> lemmas) {
    const bool has_bare_words = std::ranges::any_of(brackets_, &Bracket::bare);
    std::size_t words = 0;
    for (std::uint32_t b = 0; b < brackets_.size(); ++b) {
      const Bracket& bracket = brackets_[b];
      Node& node = nodes_[b];
      const bool leaf = bracket.children.empty();
      for (const std::uint32_t child : bracket.children) nodes_[child].parent = b;
      node.label = leaf ? LabelParts{bracket.label, bracket.label} : split_label(bracket.label);
      const std::string_view category = node.label.category;
      const bool wrapper =
          category.empty() || category == "ROOT" || category == "TOP" || category == "S1";
      node.outer = wrapper && !bracket.bare && (b == 0 || nodes_[node.parent].outer) &&
                   (leaf || !(settings_.raw_labels || brackets_[bracket.children[0]].bare));
      if (leaf && (node.outer || category.empty())) {
        node.kept = false;
      } else if (is_empty_preterminal(bracket, has_bare_words)) {
        warn({where_.file}, fmt::format("({} ) has no word and is left out", bracket.label));
        node.kept = false;
      } else if (category == "-NONE-" && !leaf) {
        node.kept = settings_.raw_labels;
      }
      node.word = node.kept && (is_kelp_label(category) ? category.starts_with(kKelpWord) : leaf);
      if (node.word && words++ < lemmas.size()) node.lemma = lemmas[words - 1];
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
    return std::ranges::any_of(brackets_[nodes_[tag].parent].children, [&](std::uint32_t c) {
      return c > tag && nodes_[c].label.category == "VP";
    });
  }

  TreeWord word_of(std::uint32_t b) const {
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
    const LabelParts& tag = nodes_[node.parent].label;
    if (tag.head.find("::") != text.npos && brackets_[node.parent].children.size() == 1) {
      return {std::move(form), unescape_head(tag.head)};
    }
    if (const auto [lemma, coarse] = split_key(form); coarse != '\0') {
      return {std::string(lemma), word_key(lemma, coarse)};
    }
    const std::string lemma = !node.lemma.empty() ? lower_case(unescape_word(node.lemma))
                              : settings_.english ? english_lemma(form, tag.category)
                                                  : form;
    const char coarse = coarse_tag(parse_tag(tag.category));
    return {std::move(form),
            word_key(lemma, coarse == 'v' && is_auxiliary(lemma, node.parent) ? 'x' : coarse)};
  }

  /// `children` are the last roots of the tree so far.
  std::size_t head_of(const LabelParts& label, std::span<const std::uint32_t> children) const {
    if (children.size() < 2) return 0;
    const auto roots = tree_.roots().last(children.size());
    const std::string named = unescape_head(label.head);
    std::vector<std::string_view> categories;
    for (std::size_t c = 0; c < children.size(); ++c) {
      const LabelParts& child = nodes_[children[c]].label;
      categories.push_back(child.category);
      if (child.marked) return c;
      if (tree_.head(roots[c]) == Tree::kNoWord) continue;
      const TreeWord& word = tree_.words()[tree_.head(roots[c])];
      if (!named.empty() && (named == word.key || named.starts_with(word.form + '/'))) return c;
      if (child.category.starts_with(kKelpTag)) return c;
    }
    if (is_kelp_label(label.category)) {
      const auto headed = [&](Tree::Node n) { return tree_.head(n) != Tree::kNoWord; };
      return static_cast<std::size_t>(std::ranges::find_if(roots, headed) - roots.begin()) %
             roots.size();
    }
    if (settings_.heads != HeadRule::collins) {
      return settings_.heads == HeadRule::left ? 0 : children.size() - 1;
    }
    if (!settings_.english) {
      throw InputError(
          where_,
          fmt::format("{} has no marked head, and Collins's rules are for English", label.category),
          "mark heads (NP-H), or set kernel.heads to left or right");
    }
    return collins_head(label.category, categories);
  }

  void emit(std::uint32_t b) {
    std::vector<std::uint32_t> children = brackets_[b].children;
    std::erase_if(children, [&](std::uint32_t c) { return !nodes_[c].kept; });
    const LabelParts& label = nodes_[b].label;
    if (nodes_[b].word) {
      const bool as_written = settings_.raw_labels || is_kelp_label(label.written);
      tree_.add_word(as_written ? to_nfc(label.written) : unescape_word(label.written), word_of(b),
                     children.size());
    } else {
      tree_.add_node(std::string(settings_.raw_labels ? label.written : label.category),
                     children.size(), head_of(label, children));
    }
  }

  std::span<const Bracket> brackets_;
  const TreeSettings& settings_;
  const Location& where_;
  std::vector<Node> nodes_;
  Tree tree_;
};

}  // namespace

Tree lexicalize(std::span<const Bracket> brackets, const TreeSettings& settings,
                const Location& where, std::span<const std::string> lemmas) {
  return Lexicalizer(brackets, settings, where, lemmas).build();
}

Tree parse_brackets(std::string_view text, const TreeSettings& settings, const Location& where,
                    std::span<const std::string> lemmas) {
  PennReader reader(text, where);
  Tree forest;
  for (std::vector<Bracket> brackets; reader.next(brackets);) {
    if (!lemmas.empty() && !forest.empty()) {
      throw InputError(reader.location(), "one sentence has several trees",
                       "put one bracket around them");
    }
    forest.append(lexicalize(brackets, settings, reader.location(), lemmas));
    check_tree_size(forest, reader.location());
  }
  return forest;
}

void check_tree_size(const Tree& tree, const Location& where) {
  if (tree.size() <= kMaxTreeNodes) return;
  throw InputError(where,
                   fmt::format("the tree of this text has more than {} nodes", kMaxTreeNodes),
                   "split the text");
}

}  // namespace syntagma
