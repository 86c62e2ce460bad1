// From new examples to a model's predictions.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "syntagma/core/named_rows.hpp"
#include "syntagma/models/model.hpp"

namespace syntagma {
namespace {

/// The first and the second texts of some examples.
struct SideTrees {
  std::vector<Tree> a, b;

  SideTrees(std::vector<Tree> trees, bool pairs) {
    for (std::size_t i = 0; i < trees.size(); ++i)
      (pairs && i % 2 == 1 ? b : a).push_back(std::move(trees[i]));
  }
  Trees of(Side side) const { return side == Side::a ? a : b; }
};

/// The learner's input for a batch of new examples.
class ModelRows {
 public:
  ModelRows(const Model& model, const NewExamples& examples)
      : model_(model),
        view_(model.view),
        examples_(examples),
        kappa_(model.kernel ? model.kernel->make() : nullptr) {
    for (const FittedTerm& term : model.terms)
      kernels_.push_back(term.kernel ? term.kernel->make() : nullptr);
  }

  Matrix operator()(std::size_t first, std::size_t count) {
    first_ = first;
    count_ = count;
    const auto names = view_.text_similarities();
    const MatrixD text =
        names.empty() ? MatrixD() : similarities(names, model_.tree_settings, *model_.lexicon);
    std::vector<Matrix> blocks;
    std::vector<double> within;
    if (kappa_) {
      const SideTrees trees = viewed(model_.tree_settings, view_.tree_view);
      if (view_.reads_kappa_within()) within = kappa_->pairs(trees.a, trees.b);
      add_tree_blocks(blocks, view_.kernel.terms(), *kappa_, trees, model_);
    }
    for (std::size_t t = 0; t < view_.terms.size(); ++t) {
      const SumTerm& term = view_.terms[t];
      if (term.features.empty()) {
        add_tree_blocks(blocks, term.products(), *kernels_[t],
                        viewed(term.tree_settings, term.view), model_.terms[t]);
      } else {
        blocks.push_back(feature_block(t));
      }
    }
    const MatrixD own = view_.join_similarities(count, text, within);
    const auto block = [&](std::size_t i) { return std::move(blocks[i]); };
    return (view_.linear ? sum_features : sum_gram)(view_.sum(),
                                                    {block, own, model_.support_similarities});
  }

 private:
  Trees whole(const TreeSettings& settings) const {
    const std::size_t each = view_.pairs ? 2 : 1;
    return examples_.trees(settings).subspan(first_ * each, count_ * each);
  }
  std::span<const MarkedText> entities() const {
    if (examples_.entities.empty()) return {};
    return std::span(examples_.entities).subspan(first_, count_);
  }
  SideTrees viewed(const TreeSettings& settings, TreeView view) const {
    return {view_trees(view, whole(settings), entities()), view_.pairs};
  }

  MatrixD similarities(const std::vector<std::string>& names, const TreeSettings& settings,
                       const Lexicon& lexicon) const {
    const Trees trees = whole(settings);
    MatrixD values(count_, names.size());
    for (std::size_t i = 0; i < count_; ++i) {
      std::ranges::copy(text_similarities(names, trees[2 * i], trees[2 * i + 1], lexicon),
                        values.row(i).begin());
    }
    return values;
  }

  void add_tree_blocks(std::vector<Matrix>& blocks, const ExampleKernel& products,
                       const TreeKernel& kappa, const SideTrees& trees, const auto& fitted) const {
    for (const TreeComparison& texts : comparisons_of(products)) {
      const Trees support = texts.column == Side::a ? fitted.support_a : fitted.support_b;
      blocks.push_back(view_.linear ? kappa.features(trees.of(texts.row))
                                    : matrix_cast<float>(kappa.gram(trees.of(texts.row), support)));
    }
  }

  FeatureSet feature_set(std::size_t t, const NamedFeature& feature) const {
    const auto& [name, source] = feature;
    const TreeSettings& settings = view_.terms[t].tree_settings;
    const FittedTerm& fitted = model_.terms[t];
    if (source == FeatureSource::similarity)
      return FeatureSet::of(name, similarities({name}, settings, *fitted.lexicon));
    if (source == FeatureSource::vectors) {
      return FeatureSet::of(
          name, vector_feature(name, whole(settings), view_.pairs, entities(), *fitted.words));
    }
    if (source == FeatureSource::kernel) {
      const SideTrees trees = viewed(settings, view_.terms[t].view);
      return FeatureSet::of(name, {count_, 1, kernels_[t]->pairs(trees.a, trees.b)});
    }
    const FeatureSet& all = row_named(examples_.features, name, "feature");
    Subset rows(count_);
    std::iota(rows.begin(), rows.end(), first_);
    return {name, all.columns, all.rows.select(rows), all.sparse};
  }

  Matrix feature_block(std::size_t t) const {
    const FittedTerm& fitted = model_.terms[t];
    std::vector<FeatureSet> sets;
    for (const NamedFeature& feature : view_.terms[t].features)
      sets.push_back(feature_set(t, feature));
    const FeatureRows rows = fitted.scaler.apply(sets);
    const std::size_t width = fitted.scaler.width();
    if (view_.linear) return matrix_cast<float>(rows.dense(0, count_, width));
    return FeatureGram(view_.terms[t].form, fitted.support_features, width)(rows, 0, count_);
  }

  const Model& model_;
  const ExampleView& view_;
  const NewExamples& examples_;
  std::unique_ptr<TreeKernel> kappa_;
  std::vector<std::unique_ptr<TreeKernel>> kernels_;
  std::size_t first_ = 0, count_ = 0;
};

}  // namespace

std::vector<Prediction> Model::predict(const NewExamples& examples) const {
  constexpr std::size_t kBatch = 1000;
  if (view.reads_entities() && examples.entities.size() != examples.count) {
    throw InputError("the model reads two entities in each text, and these have none",
                     "mark them as <e1>...</e1> and <e2>...</e2>, and use `syntagma predict`");
  }
  for (const std::string& name : own_features()) {
    const auto set = std::ranges::find(examples.features, name, &FeatureSet::name);
    if (set != examples.features.end() && set->rows.size() == examples.count) continue;
    throw InputError(fmt::format("the model reads the features \"{}\", and these lack them", name),
                     "give them to `syntagma predict`");
  }
  Machine own = machine;  // the columns here are the support vectors alone
  if (Subset* support = support_of(own)) *support = all_examples(support->size());
  ModelRows rows_of(*this, examples);
  std::vector<Prediction> predictions;
  for (std::size_t first = 0; first < examples.count; first += kBatch) {
    const Matrix rows = rows_of(first, std::min(kBatch, examples.count - first));
    for (std::size_t i = 0; i < rows.rows(); ++i)
      predictions.push_back(syntagma::predict(own, rows.row(i)));
  }
  return predictions;
}

std::vector<Prediction> Model::predict(Trees a, Trees b) const {
  std::vector<Tree> both;
  for (std::size_t i = 0; view.pairs && i < a.size(); ++i) both.insert(both.end(), {a[i], b[i]});
  const auto given = [&](const TreeSettings& settings) {
    if (settings != tree_settings) {
      throw InputError("a term of the model reads trees of another kind than the model's own",
                       "use `syntagma predict`, which makes each kind");
    }
    return view.pairs ? Trees(both) : a;
  };
  return predict({a.size(), given});
}

}  // namespace syntagma
