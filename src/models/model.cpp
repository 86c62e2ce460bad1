#include "syntagma/models/model.hpp"

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"

namespace syntagma {

ExampleKernel ExampleView::sum() const {
  ExampleKernel all = kernel.terms();
  for (const SumTerm& term : terms) std::ranges::copy(term.products(), std::back_inserter(all));
  return all;
}

bool ExampleView::reads_entities() const {
  return syntagma::reads_entities(tree_view) || std::ranges::any_of(terms, [](const SumTerm& term) {
           return syntagma::reads_entities(term.view) ||
                  std::ranges::any_of(term.features_from(FeatureSource::vectors),
                                      is_relation_feature);
         });
}

std::vector<std::string> ExampleView::text_similarities() const {
  std::vector<std::string> names = kernel.similarities;
  std::erase(names, kKernelSimilarity);
  return names;
}

MatrixD ExampleView::join_similarities(std::size_t examples, const MatrixD& text,
                                       std::span<const double> kappa) const {
  MatrixD joined(examples, kernel.similarities.size());
  for (std::size_t i = 0; i < examples; ++i) {
    for (std::size_t j = 0, next = 0; j < joined.cols(); ++j) {
      joined(i, j) = kernel.similarities[j] == kKernelSimilarity ? kappa[i] : text(i, next++);
    }
  }
  return joined;
}

std::vector<std::string> Model::own_features() const {
  StringIndex names;
  for (const SumTerm& term : view.terms) {
    for (const std::string& name : term.features_from(FeatureSource::own)) names.intern(name);
  }
  return names.strings();
}

const Space* Model::words() const {
  if (kernel && kernel->words) return kernel->words.get();
  for (const FittedTerm& term : terms) {
    if (term.words) return term.words.get();
  }
  return lexicon ? lexicon->vectors.get() : nullptr;
}

std::vector<std::string> words_without_vector(const Tree& text, const Space& words) {
  std::vector<std::string> keys;
  if (words.encoder || text.word_vectors() != nullptr) return keys;
  for (const TreeWord& word : text.words()) {
    const bool none =
        std::ranges::all_of(vector_of_word(words, word.key), [](float x) { return x == 0; });
    if (none && is_content_word(word.key)) keys.push_back(word.key);
  }
  return keys;
}

bool Model::can_explain() const {
  const Structure structure = view.kernel.structure;
  return !view.linear && view.terms.empty() &&
         (structure == Structure::single || structure == Structure::aligned) && !kernel->nystrom;
}

std::vector<Fragment> Model::explain(const Prediction& prediction, Side side, const Tree& text,
                                     std::size_t count) const {
  auto fragments = heaviest_fragments(side == Side::a ? support_a : support_b,
                                      std::get<SvmModel>(machine).weights_for(prediction.value),
                                      kernel->settings, kernel->words, count, &text);
  for (Fragment& fragment : fragments) fragment.weight *= view.kernel.weight;
  return fragments;
}

}  // namespace syntagma
