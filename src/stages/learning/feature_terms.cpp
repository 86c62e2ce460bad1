// The stages "term-features", with a term's scaled features, and "feature-gram".
#include "engine/held.hpp"
#include "model_files/terms.hpp"
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "stages/learning/terms.hpp"
#include "syntagma/stages/kernels/gram.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

constexpr double kBytesPerFeature = 12;

class TermFeatureStage : public Stage {
 public:
  static constexpr std::string_view kName = "term-features";
  static constexpr int kVersion = 1;

  /// The term's weight and form are not in the key.
  struct Request {
    SumTerm term;
    Scaling scaling;

    void note_in(Planner& planner) const {
      planner.add_to_digest(names_of(term.features));
      planner.add_to_digest(scaling);
    }
  };

  TermFeatureStage(Planner& planner, const DataSplit& split, const DataSplit& training,
                   const Request& request)
      : split_(split), request_(request) {
    const ComparedSets sets{split, training};
    if (!sets.is_training_set())
      of_training = &planner.stage<TermFeatureStage>(training, training, request);
    const SumTerm& term = request.term;
    const Texts names = term.features_from(FeatureSource::similarity);
    const bool of_vectors = !term.features_from(FeatureSource::vectors).empty(),
               of_kappa = !term.features_from(FeatureSource::kernel).empty();
    if (of_vectors || similarities_read_vectors(planner, names) ||
        (of_kappa && kernel_reads_vectors(planner)))
      words = sets.is_training_set() ? sets.own_words(planner) : &plan_benchmark_words(planner);
    if (of_vectors) trees_ = &plan_split_vectors(planner, split);
    if (!names.empty()) {
      similarities =
          &plan_similarities(planner, names, split, training,
                             similarities_read_vectors(planner, names) ? words : nullptr);
    }
    if (of_kappa) {
      const TreeComparer comparer(planner, sets, TreeView::whole);
      kernel = comparer.kernel;
      within_ = &comparer.plan_within(planner);
    }
    for (const std::string& name : term.features_from(FeatureSource::own)) {
      if (std::ranges::count(split.data->features, name, &FeatureSet::name) == 0)
        split.data->scored_features(name);  // refuses, and says why
    }
  }

  void finish(H5Writer& result) const override {
    const MatrixD all =
        similarities != nullptr ? load_similarities(similarities->artifact()) : MatrixD();
    std::vector<FeatureSet> sets;
    std::size_t column = 0;
    for (const auto& [name, source] : request_.term.features) {
      if (source == FeatureSource::own) {
        sets.push_back(split_.data->scored_features(name));
      } else if (source == FeatureSource::vectors) {
        sets.push_back(vectors_of(name));
      } else if (source == FeatureSource::kernel) {
        sets.push_back(
            FeatureSet::of(name, {split_.size(), 1, load_pair_values(within_->artifact())}));
      } else {
        MatrixD values(all.rows(), 1);
        for (std::size_t i = 0; i < all.rows(); ++i) values(i, 0) = all(i, column);
        sets.push_back(FeatureSet::of(name, values));
        ++column;
      }
    }
    const FeatureScaler scaler = of_training != nullptr
                                     ? read_scaler(of_training->artifact().result())
                                     : FeatureScaler::fit(sets, request_.scaling);
    write_scaler(result, scaler);
    write_feature_rows(result, "rows", scaler.apply(sets));
    result.set_integer("width", static_cast<std::int64_t>(scaler.width()));
  }

  Estimate estimate() const override {
    const auto rows = static_cast<double>(split_.size());
    double width = 1, entries = 0;
    for (const auto& [name, source] : request_.term.features) {
      const auto& own = split_.data->features;
      const auto set = std::ranges::find(own, name, &FeatureSet::name);
      const double columns = source == FeatureSource::own       ? set->columns.size()
                             : source == FeatureSource::vectors ? words->estimate().width
                                                                : 1;
      width += columns;
      entries += source == FeatureSource::own ? static_cast<double>(set->rows.values.size())
                                              : rows * columns;
    }
    const double trees = trees_ != nullptr ? TreeCounts::of(*trees_).block(kChunkTrees).bytes() : 0;
    return {.memory = 3 * kBytesPerFeature * entries + trees + loaded_bytes(words),
            .disk = kBytesPerFeature * entries,
            .seconds = 0.05 + 1e-7 * entries,
            .size = rows,
            .width = width};
  }

  // Null unless they are read.
  const Stage *of_training = nullptr, *words = nullptr, *similarities = nullptr, *kernel = nullptr;

 private:
  FeatureSet vectors_of(const std::string& name) const {
    const auto space = load_space(words->artifact());
    const Blocks blocks{split_.texts->scored.size(), kChunkTrees};
    FeatureSet set{name};
    for (std::size_t b = 0; b < blocks.count(); ++b) {
      std::span<const MarkedText> entities = split_.texts->entities;
      if (!entities.empty()) entities = entities.subspan(blocks.begin(b), blocks.rows(b));
      set.append(FeatureSet::of(name, vector_feature(name, blocks.load(*trees_, b),
                                                     split_.data->pairs, entities, *space)));
    }
    return set;
  }

  DataSplit split_;
  Request request_;
  const Stage *trees_ = nullptr, *within_ = nullptr;
};

/// Laid out as "gram" is, in bands of whole rows; if `linear`, as "features" is.
class FeatureGramStage : public Stage {
 public:
  static constexpr std::string_view kName = "feature-gram";
  static constexpr int kVersion = 1;

  FeatureGramStage(Planner&, const Stage& rows, const Stage& columns,
                   FeatureKernelSettings::Form form, double gamma, unsigned degree, bool linear)
      : rows_(rows), columns_(columns), settings_{form, gamma, degree}, linear_(linear) {}

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(bands().count()); }

  void run(const Task& task, H5Writer& part) const override {
    const auto load = [](const Stage& stage) {
      return read_feature_rows(stage.artifact().result(), "rows");
    };
    const auto held = held_on_rank(artifact(), "rows", [&] {
      return std::pair(load(rows_),
                       FeatureGram(settings_, linear_ ? FeatureRows() : load(columns_), width()));
    });
    const auto& [rows, gram] = *held;
    const std::size_t first = bands().begin(task.index), count = bands().rows(task.index);
    if (linear_) {
      part.write_matrix("features", matrix_cast<float>(rows.dense(first, count, width())));
    } else {
      part.write_matrix("tile", gram(rows, first, count));
    }
  }

  void finish(H5Writer& result) const override {
    const auto across = linear_ ? width() : static_cast<std::size_t>(columns_.estimate().size);
    bands().write(result, "row");
    Blocks{across, across}.write(result, "column");
    if (linear_) return;
    result.set_integer("symmetric", 0);
    result.set_integer("normalized", 1);  // so it is stored as floats
  }

  Estimate estimate() const override {
    const Estimate rows = rows_.estimate(), columns = columns_.estimate();
    const double across = linear_ ? columns.width : columns.size;
    const auto tasks = static_cast<double>(bands().count());
    return {.memory = rows.disk + 2 * columns.disk + 12 * across * rows.size / tasks,
            .disk = 4 * rows.size * across,
            .seconds = 0.05 + rows.size * (2e-8 * across + 1e-11 * columns.disk),
            .tasks = tasks,
            .parts = tasks};
  }

 private:
  std::size_t width() const {
    return static_cast<std::size_t>(columns_.artifact().result().integer("width"));
  }
  Blocks bands() const {
    constexpr double kBandNumbers = 4e6;
    const Estimate columns = columns_.estimate();
    return Blocks::of(
        static_cast<std::size_t>(rows_.estimate().size),
        static_cast<std::size_t>(kBandNumbers / (linear_ ? columns.width : columns.size)) + 1);
  }

  const Stage &rows_, &columns_;
  FeatureKernelSettings settings_;
  bool linear_;
};

}  // namespace

void plan_feature_term(Planner& planner, const ComparedSets& sets, Scaling scaling, bool linear,
                       PlannedTerm& planned) {
  const auto& features = planner.stage<TermFeatureStage>(
      sets.split, sets.training, TermFeatureStage::Request{planned.term, scaling});
  const Stage& training = features.of_training != nullptr ? *features.of_training : features;
  const auto& [form, gamma, degree] = planned.term.form;
  planned.blocks = {&planner.stage<FeatureGramStage>(static_cast<const Stage&>(features), training,
                                                     form, gamma, degree, linear)};
  planned.features = &features;
  planned.kernel = features.kernel;
  planned.similarities = features.similarities;
  planned.words = features.words;
  planned.reads_vectors = features.words != nullptr;
  planned.width = training.estimate().width;
}

}  // namespace syntagma
