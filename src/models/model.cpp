#include "syntagma/models/model.hpp"

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"

namespace syntagma {
namespace {

/// The learner's input for a batch of new examples.
Matrix model_rows(const Model& model, const TreeKernel* kernel, Trees a, Trees b) {
  const ExampleView& view = model.view;
  const auto names = view.text_similarities();
  MatrixD text(a.size(), names.size());
  for (std::size_t i = 0; model.lexicon && i < a.size(); ++i) {
    std::ranges::copy(text_similarities(names, a[i], b[i], *model.lexicon), text.row(i).begin());
  }
  const auto within = view.reads_kappa_within() ? kernel->pairs(a, b) : std::vector<double>();
  const ExampleSet examples{a, b, view.join_similarities(a.size(), text, within)};
  if (view.linear) return example_features(view.kernel.terms(), kernel, examples);
  return example_gram(view.kernel.terms(), kernel, examples,
                      {model.support_a, model.support_b, model.support_similarities});
}

}  // namespace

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

std::vector<Prediction> Model::predict(Trees a, Trees b) const {
  constexpr std::size_t kBatch = 1000;
  Machine own = machine;  // the columns here are the support vectors alone
  if (Subset* support = support_of(own)) *support = all_examples(support->size());
  const auto kappa = kernel ? kernel->make() : nullptr;
  std::vector<Prediction> predictions;
  for (std::size_t begin = 0; begin < a.size(); begin += kBatch) {
    const std::size_t count = std::min(kBatch, a.size() - begin);
    const Matrix rows = model_rows(*this, kappa.get(), a.subspan(begin, count),
                                   view.pairs ? b.subspan(begin, count) : b);
    for (std::size_t i = 0; i < count; ++i)
      predictions.push_back(syntagma::predict(own, rows.row(i)));
  }
  return predictions;
}

const Space* Model::words() const {
  if (kernel && kernel->words) return kernel->words.get();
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
  return !view.linear && (structure == Structure::single || structure == Structure::aligned) &&
         !kernel->nystrom;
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
