#include "syntagma/models/terms.hpp"

#include <algorithm>

#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntax/own_vectors.hpp"

namespace syntagma {
namespace {

std::vector<float> relation_vector(std::string_view name, const Tree& tree, const MarkedText& text,
                                   const Space& words) {
  RelationWords relation = find_relation(tree, text);
  std::erase_if(relation.path, [&](auto word) { return std::ranges::count(relation.heads, word); });
  const Matrix* own = own_vectors(tree, words);
  std::vector<float> sum(words.dimensions());
  for (const auto word : name == "path"      ? relation.path
                         : name == "between" ? relation.between
                                             : relation.entities[name == "e1" ? 0 : 1]) {
    add_at_length(sum, 1,
                  own != nullptr ? own->row(word) : vector_of_word(words, tree.words()[word].key));
  }
  normalize(sum);
  return sum;
}

}  // namespace

ExampleKernel SumTerm::products() const {
  using enum Side;
  using Products = std::vector<std::vector<TreeComparison>>;
  const TreeComparison aa{a, a}, bb{b, b}, ab{a, b}, ba{b, a};
  const Products of_compare[] = {{{aa}, {bb}}, {{aa}}, {{bb}}, {{aa, bb}}, {{aa, bb}, {ab, ba}}};
  ExampleKernel sum;
  for (const auto& factors : of_compare[static_cast<int>(compare)])
    sum.push_back({&kTreeProduct, weight, factors});
  return sum;
}

std::vector<std::string> SumTerm::features_from(FeatureSource source) const {
  std::vector<std::string> names;
  for (const NamedFeature& feature : features) {
    if (feature.source == source) names.push_back(feature.name);
  }
  return names;
}

void FittedTerm::set_words(std::shared_ptr<const Space> space) {
  words = std::move(space);
  if (kernel) kernel->words = words;
  if (lexicon) lexicon->vectors = words;
}

std::vector<std::string> vector_feature_names() {
  return {"a", "b", "e1", "e2", "between", "path"};
}

bool is_relation_feature(std::string_view name) { return name != "a" && name != "b"; }

MatrixD vector_feature(std::string_view name, Trees trees, bool pairs,
                       std::span<const MarkedText> texts, const Space& words) {
  MatrixD rows(trees.size() / (pairs ? 2 : 1), words.dimensions());
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    const Tree& tree = trees[pairs ? 2 * i + (name == "b" ? 1 : 0) : i];
    std::ranges::copy(is_relation_feature(name) ? relation_vector(name, tree, texts[i], words)
                                                : vector_of_text(tree, words),
                      rows.row(i).begin());
  }
  return rows;
}

}  // namespace syntagma
