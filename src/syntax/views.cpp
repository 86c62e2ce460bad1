#include "syntagma/syntax/views.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

using Places = std::vector<std::uint32_t>;
constexpr std::uint32_t kNoPlace = Tree::kNoWord;

Places parents_of(const Tree& tree) {
  Places parents(tree.size(), kNoPlace);
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    for (const auto child : tree.children(n)) parents[child] = n;
  }
  return parents;
}

Places governors_of(const Tree& tree) {
  Places governors(tree.words().size(), kNoPlace);
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    for (const auto child : tree.children(n)) {
      if (tree.head(child) != kNoPlace && tree.head(child) != tree.head(n))
        governors[tree.head(child)] = tree.head(n);
    }
  }
  return governors;
}

/// The word and those above it.
Places chain_from(std::uint32_t word, const Places& governors) {
  Places chain;
  for (; word != kNoPlace; word = governors[word]) chain.push_back(word);
  return chain;
}

/// Where each word of `order` stands in `text`. A word that a tokenizer respelt gets an empty span
/// after the one before, and the next may then lie further on.
std::vector<TextSpan> spans_of_words(const Tree& tree, const Places& order, std::string_view text) {
  const auto is_letter = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; };
  const auto same = [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  };
  std::vector<TextSpan> spans;
  std::size_t at = 0, slack = 0;
  for (const auto word : order) {
    const std::string& form = tree.words()[word].form;
    const auto rest = text.substr(at);
    const auto* found = std::search(rest.begin(), rest.end(), form.begin(), form.end(), same);
    if (found == rest.end() ||
        std::cmp_greater(std::count_if(rest.begin(), found, is_letter), slack)) {
      spans.push_back({at, at});
      slack += form.size();
      continue;
    }
    at += static_cast<std::size_t>(found - rest.begin()) + form.size();
    spans.push_back({at - form.size(), at});
    slack = 0;
  }
  return spans;
}

/// The numbers in `spans` of the words that overlap `entity`, or else of the nearest one.
Places words_within(std::span<const TextSpan> spans, TextSpan entity) {
  Places within;
  std::uint32_t nearest = 0;
  for (std::uint32_t k = 0; k < spans.size(); ++k) {
    if (spans[k].begin < entity.end && spans[k].end > entity.begin) within.push_back(k);
    if (spans[k].begin <= entity.begin) nearest = k;
  }
  return within.empty() ? Places{nearest} : within;
}

/// A copy of a tree, with some labels changed and some words left out.
class TreeEditor {
 public:
  explicit TreeEditor(const Tree& tree) : tree_(tree), parents_(parents_of(tree)) {
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      labels_.push_back(tree.label(n));
      if (tree.is_word(n)) word_nodes_.push_back(n);
    }
  }

  std::string& tag_of(std::uint32_t word) { return labels_[tag_node(word)]; }

  /// Marks a word's tag, and the phrase above that if the word heads it.
  void mark(std::uint32_t word, std::string_view prefix) {
    const Tree::Node tag = tag_node(word), phrase = parents_[tag];
    labels_[tag].insert(0, prefix);
    if (phrase != kNoPlace && !tree_.is_word(phrase) && tree_.head(phrase) == word)
      labels_[phrase].insert(0, prefix);
  }

  Tree build() const { return build(std::vector(word_nodes_.size(), true)); }

  /// A phrase that the cut leaves with one child goes too, so a cut projection is the projection of
  /// the cut dependencies.
  Tree build(const std::vector<bool>& kept) const {
    const auto is_kept = [&](std::uint32_t word) { return word == kNoPlace || kept[word]; };
    Tree cut;
    Places words;
    std::vector<std::size_t> roots(tree_.size());  // that each node leaves in `cut`
    for (Tree::Node n = 0; n < tree_.size(); ++n) {
      const auto children = tree_.children(n);
      std::size_t count = 0, head_child = 0;
      for (const auto child : children) {
        if (roots[child] > 0 && tree_.head(child) == tree_.head(n)) head_child = count;
        count += roots[child];
      }
      // A node without a word, such as a tag in KeLP's lct, follows its parent.
      const bool wordless = tree_.head(n) == kNoPlace && parents_[n] != kNoPlace;
      const bool own = is_kept(tree_.head(wordless ? parents_[n] : n));
      const bool needed = tree_.is_word(n) || children.empty() ? own
                          : count == 1 ? own && (children.size() == 1 || is_relation(n))
                                       : count > 1;
      roots[n] = needed ? 1 : count;
      if (needed && tree_.is_word(n)) {
        cut.add_word(labels_[n], tree_.words()[words.emplace_back(tree_.head(n))], count);
      } else if (needed) {
        cut.add_node(labels_[n], count, head_child);
      }
    }
    if (const Matrix* all = tree_.word_vectors()) {
      Matrix rows(words.size(), all->cols());
      for (std::size_t i = 0; i < words.size(); ++i)
        std::ranges::copy(all->row(words[i]), rows.row(i).begin());
      const auto text = tree_.text_vector();
      cut.set_vectors(std::move(rows), {text.begin(), text.end()});
    }
    return cut;
  }

 private:
  bool is_relation(Tree::Node n) const { return tree_.label(n).starts_with("SYNT##"); }

  /// A word's tag is its parent, or one of its children (lct), or its own label (dependency).
  Tree::Node tag_node(std::uint32_t word) const {
    const Tree::Node n = word_nodes_[word], parent = parents_[n];
    for (const auto child : tree_.children(n)) {
      if (tree_.label(child).starts_with("POS##")) return child;
    }
    const bool under_tag = parent != kNoPlace && !tree_.is_word(parent) &&
                           tree_.children(parent).size() == 1 && tree_.children(n).empty();
    return under_tag ? parent : n;
  }

  const Tree& tree_;
  Places parents_, word_nodes_;
  std::vector<std::string> labels_;
};

Tree relation_view(TreeView view, const Tree& tree, const MarkedText& text) {
  const RelationWords relation = find_relation(tree, text);
  if (relation.heads.empty()) return tree;
  TreeEditor editor(tree);
  editor.tag_of(relation.heads[0]) = "E1";
  editor.tag_of(relation.heads[1]) = relation.heads[0] == relation.heads[1] ? "E1+E2" : "E2";
  if (view == TreeView::entities) return editor.build();
  std::vector<bool> kept(tree.words().size());
  const auto keep = [&](const Places& words) {
    for (const auto word : words) kept[word] = true;
  };
  keep(view == TreeView::path ? relation.path : relation.between);
  if (view == TreeView::between) std::ranges::for_each(relation.entities, keep);
  return editor.build(kept);
}

/// In lower case. Empty for a function word; numbers count, and so do words without a tag.
std::string content_lemma(const Tree& tree, std::uint32_t word) {
  const auto [lemma, tag] = split_key(tree.words()[word].key);
  const bool counts =
      is_content_tag(tag) || tree.is_number(word) || (tag == '\0' && has_letter(lemma));
  return counts ? lower_case(lemma) : "";
}

Tree shared_view(const Tree& tree, const Tree& other) {
  std::set<std::string> lemmas;
  for (std::uint32_t word = 0; word < other.words().size(); ++word)
    lemmas.insert(content_lemma(other, word));
  lemmas.erase("");
  TreeEditor editor(tree);
  for (std::uint32_t word = 0; word < tree.words().size(); ++word) {
    if (lemmas.contains(content_lemma(tree, word))) editor.mark(word, "REL-");
  }
  return editor.build();
}

}  // namespace

RelationWords find_relation(const Tree& tree, const MarkedText& text) {
  RelationWords relation;
  const Places order = tree.text_order(), governors = governors_of(tree);
  if (order.empty()) return relation;
  const auto spans = spans_of_words(tree, order, text.text);
  std::array<Places, 2> numbers, chains;
  for (std::size_t e = 0; e < 2; ++e) {
    numbers[e] = words_within(spans, text.entities[e]);
    // Its head is its highest word, and the last of those.
    for (const auto k : numbers[e]) {
      Places chain = chain_from(relation.entities[e].emplace_back(order[k]), governors);
      if (chains[e].empty() || chain.size() <= chains[e].size()) chains[e] = std::move(chain);
    }
    relation.heads.push_back(chains[e].front());
  }
  // Heads in two sentences have nothing above both, so their path runs through both roots.
  std::vector<bool> on_path(order.size());
  std::uint32_t top = kNoPlace;
  while (!chains[0].empty() && !chains[1].empty() && chains[0].back() == chains[1].back()) {
    top = chains[0].back();
    for (Places& chain : chains) chain.pop_back();
  }
  if (top != kNoPlace) on_path[top] = true;
  for (const Places& chain : chains) {
    for (const auto word : chain) on_path[word] = true;
  }
  std::ranges::copy_if(order, std::back_inserter(relation.path),
                       [&](std::uint32_t word) { return on_path[word]; });
  std::ranges::sort(numbers);
  for (auto k = numbers[0].back() + 1; k < numbers[1].front(); ++k)
    relation.between.push_back(order[k]);
  return relation;
}

std::vector<Tree> view_trees(TreeView view, Trees trees, std::span<const MarkedText> texts) {
  if (reads_entities(view) && texts.size() != trees.size()) {
    throw InputError("the model reads two entities in each text, and these have none",
                     "mark them as <e1>...</e1> and <e2>...</e2>");
  }
  std::vector<Tree> views;
  for (std::size_t i = 0; i < trees.size(); ++i) {
    views.push_back(view == TreeView::whole    ? trees[i]
                    : view == TreeView::shared ? shared_view(trees[i], trees[i ^ 1])
                                               : relation_view(view, trees[i], texts[i]));
  }
  return views;
}

}  // namespace syntagma
