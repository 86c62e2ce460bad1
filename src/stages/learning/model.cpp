#include "syntagma/stages/learning/model.hpp"

#include <algorithm>

namespace syntagma {
namespace {

/// The learner's input for a batch of new examples.
Matrix model_rows(const Model& model, const TreeKernel* kernel, Trees a, Trees b) {
  const ExampleView& view = model.view;
  const Texts names = view.text_similarities();
  MatrixD text(a.size(), names.size());
  for (std::size_t i = 0; model.lexicon && i < a.size(); ++i) {
    std::ranges::copy(text_similarities(names, a[i], b[i], *model.lexicon), text.row(i).begin());
  }
  const MatrixD similarities = view.join_similarities(
      a.size(), text, view.reads_kappa_within() ? kernel->pairs(a, b) : Numbers());
  const auto sides = needed_sides(view.kernel.structure);
  const auto block = [&](std::size_t i) {
    const Trees rows = sides[i].first == Side::a ? a : b;
    if (view.linear) return kernel->features(rows);
    return matrix_cast<float>(
        kernel->gram(rows, sides[i].second == Side::a ? model.support_a : model.support_b));
  };
  return view.linear ? pair_features(view.kernel, block, similarities)
                     : pair_gram(view.kernel, block, similarities, model.support_similarities);
}

}  // namespace

std::vector<Prediction> Model::predict(Trees a, Trees b) const {
  constexpr std::size_t kBatch = 1000;
  Machine own = machine;  // the columns here are the support vectors alone
  if (auto* svm = std::get_if<SvmModel>(&own)) svm->support = all_examples(svm->support.size());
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

}  // namespace syntagma
