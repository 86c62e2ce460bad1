#include "syntagma/models/examples.hpp"

#include <algorithm>

namespace syntagma {
namespace {

/// The smallest constituent that has all the words; the whole text if none has.
Tree subtree_over(const Tree& tree, WordSpan span) {
  std::vector<Tree::Node> first(tree.size());  // of each node's subtree
  std::vector<std::size_t> words_before{0};
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    first[n] = tree.children(n).empty() ? n : first[tree.children(n).front()];
    words_before.push_back(words_before.back() + (tree.is_word(n) ? 1 : 0));
    if (first[n] == n || words_before[first[n]] > span.begin || words_before.back() < span.end)
      continue;
    Tree subtree;
    for (Tree::Node m = first[n]; m <= n; ++m) {
      const auto children = tree.children(m);
      const auto head =
          std::ranges::find(children, tree.head(m), [&](Tree::Node c) { return tree.head(c); });
      if (tree.is_word(m)) {
        subtree.add_word(tree.label(m), tree.words()[tree.head(m)], children.size());
      } else {
        subtree.add_node(tree.label(m), children.size(),
                         static_cast<std::size_t>(head - children.begin()));
      }
    }
    if (const Matrix* all = tree.word_vectors()) {
      Matrix rows(subtree.words().size(), all->cols());
      std::copy_n(all->row(words_before[first[n]]).data(), rows.values().size(), rows.data());
      subtree.set_vectors(std::move(rows));
    }
    return subtree;
  }
  return tree;
}

/// The trees that a comparison reads; `cut` holds them if they are subtrees.
Trees compared_trees(const ExampleSet& examples, Side side, std::optional<std::size_t> span,
                     std::vector<Tree>& cut) {
  const Trees texts = side == Side::a ? examples.a : examples.b;
  if (!span) return texts;
  for (std::size_t i = 0; i < texts.size(); ++i)
    cut.push_back(subtree_over(texts[i], examples.spans.at(i).at(*span)));
  return cut;
}

}  // namespace

Matrix example_gram(const ExampleKernel& terms, const TreeKernel* kappa, const ExampleSet& rows,
                    const ExampleSet& columns) {
  const auto gram = [&](std::size_t i) {
    const auto [row, column, span] = comparisons_of(terms)[i];
    std::vector<Tree> left, right;
    return matrix_cast<float>(kappa->gram(compared_trees(rows, row, span, left),
                                          compared_trees(columns, column, span, right)));
  };
  return sum_gram(terms, {gram, rows.features, columns.features});
}

Matrix example_features(const ExampleKernel& terms, const TreeKernel* kappa,
                        const ExampleSet& rows) {
  const auto features = [&](std::size_t i) {
    const TreeComparison texts = comparisons_of(terms)[i];
    std::vector<Tree> cut;
    return kappa->features(compared_trees(rows, texts.row, texts.span, cut));
  };
  return sum_features(terms, {features, rows.features, rows.features});
}

}  // namespace syntagma
