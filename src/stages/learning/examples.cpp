#include "syntagma/stages/learning/examples.hpp"

#include "stages/kernels/needs.hpp"
#include "stages/learning/learner_needs.hpp"
#include "stages/learning/terms.hpp"
#include "syntagma/stages/kernels/gram.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {

const Key<std::string> kLearnerMethod{
    "learner.method",
    "svm",
    "LIBSVM on a Gram matrix, or a linear machine on the kernel's explicit features.",
    {.choices = learner_names}};

namespace {

Texts all_similarity_names() {
  Texts names = text_similarity_names();
  names.emplace(names.begin(), kKernelSimilarity);
  return names;
}

const Key<std::string> kPairKernel{"learner.pair_kernel",
                                   "ssts",
                                   "The kernel between two pairs of texts.",
                                   {.choices = pair_kernel_names}};
const Key<Texts> kSimilarities{"learner.similarities",
                               {},
                               "Similarities within a pair, in place of the pair kernel's own.",
                               {.choices = all_similarity_names}};
const Key<std::size_t> kSimilarityDegree{
    "learner.degree",
    2,
    "Degree of the pair kernel's polynomial in the similarities.",
    {.min = 1, .max = 2}};
const Key<double> kStructureWeight{
    "learner.structure_weight",
    1,
    "Weight of the term of rr or cross beside that polynomial; 0 leaves it out.",
    {.min = 0, .max = 1e6}};

/// Without a pair kernel of the job's: the marked trees, and how much of the question is matched.
const PairKernel kRankingKernel{Structure::aligned, {"lemmas-reverse", "bigrams-reverse", "ts"}};

ExampleView example_view(Planner& planner, const Dataset& data, const TaskKind& task) {
  ExampleView view{
      {Structure::single}, data.pairs, find_learner(planner.get(kLearnerMethod)).reads_features};
  // Named terms take the place of the usual kernel, unless the job asks for a pair kernel too.
  const bool named = planner.is_set(kPairKernel);
  if (!term_names(planner.job()).empty() && !(data.pairs && named)) {
    view.kernel.structure = Structure::none;
    if (!data.pairs || !planner.is_set(kSimilarities)) return view;
  } else if (!data.pairs) {
    return view;
  } else if (!named && (task.ranks() || data.raw_trees)) {
    view.kernel = data.raw_trees ? PairKernel{Structure::aligned} : kRankingKernel;
  } else {
    view.kernel = find_pair_kernel(planner.get(kPairKernel));
  }
  // An unset key has the digest of one that is set to its default.
  if (named && (task.ranks() || data.raw_trees || !term_names(planner.job()).empty()))
    planner.add_to_digest(kPairKernel.name);
  PairKernel& kernel = view.kernel;
  if (const Texts& names = planner.get(kSimilarities); !names.empty()) kernel.similarities = names;
  if (!kernel.similarities.empty()) {
    kernel.degree = static_cast<unsigned>(planner.get(kSimilarityDegree));
    if (kernel.structure != Structure::none) kernel.weight = planner.get(kStructureWeight);
    if (kernel.weight == 0) kernel.structure = Structure::none;
  }
  if (view.linear && kernel.structure == Structure::crossed) {
    throw InputError(planner.where(kPairKernel), "cross has no explicit features",
                     "use learner.method = \"svm\"");
  }
  return view;
}

ExampleView untrained_view(Planner& planner) {
  const Texts& names = planner.get(kSimilarities);
  return {{Structure::none, names.empty() ? Texts{std::string(kKernelSimilarity)} : names}, true};
}

class ExampleStage : public Stage {
 public:
  static constexpr std::string_view kName = "examples";
  static constexpr int kVersion = 1;

  ExampleStage(Planner& planner, const DataSplit& split, const DataSplit& training,
               const TaskKind& task, bool trained)
      : split_(split),
        training_(training),
        task_(task),
        view_(trained ? example_view(planner, *training.data, task) : untrained_view(planner)) {
    if (split.digest() != training.digest())
      of_training_ = &plan_examples(planner, training, training, task);
    const ComparedSets sets{split, training, trained};
    if (const Texts names = view_.text_similarities(); !names.empty()) {
      reads_vectors_ = similarities_read_vectors(planner, names);
      text_ = &plan_similarities(planner, names, split, training,
                                 reads_vectors_ ? sets.own_words(planner) : nullptr);
    }
    if (trained && !view_.linear) require_svm_size(planner, view_, training, task);
    if (view_.kernel.structure != Structure::none || view_.reads_kappa_within()) {
      view_.tree_view = plan_view_setting(planner, *training.data, task);
      const TreeComparer comparer(planner, sets, view_.tree_view);
      trees_ = &comparer.rows;
      kernel_ = comparer.kernel;
      reads_vectors_ = reads_vectors_ || comparer.reads_vectors;
      if (view_.reads_kappa_within()) within_ = &comparer.plan_within(planner);
      blocks_ = comparer.plan_blocks(planner, view_.kernel.terms(), view_.linear);
    }
    if (trained) terms_ = plan_terms(planner, sets, task, view_.linear);
    for (const PlannedTerm& planned : terms_) {
      planner.add_to_digest(planned.term.name);
      view_.terms.push_back(planned.term);
      reads_vectors_ = reads_vectors_ || planned.reads_vectors;
    }
    if (view_.sum().empty()) {
      throw InputError({planner.job().file}, "every term has the weight 0",
                       "raise one, or leave that point out with `exclude`");
    }
  }

  const std::vector<PlannedTerm>& terms() const { return terms_; }
  bool reads_vectors() const { return reads_vectors_; }
  const Stage* trees() const { return trees_; }

  double support_bytes() const {
    if (view_.linear) return 0;
    double kept = 0, block = 0;
    const auto keep = [&](const Stage& trees) {
      const TreeCounts all = TreeCounts::of(trees);
      kept += all.bytes();
      block = std::max(block, all.block(kChunkTrees).bytes());
    };
    if (view_.kernel.structure != Structure::none) keep(*trees_);
    for (const PlannedTerm& planned : terms_) {
      if (planned.features == nullptr) {
        keep(*planned.trees);
      } else {
        kept += planned.features->estimate().disk;
      }
    }
    return 2 * kept + block;  // they are copied to be written
  }

  void finish(H5Writer& result) const override {
    write_example_view(result, view_);
    const MatrixD text = text_ != nullptr ? load_similarities(text_->artifact()) : MatrixD();
    const Numbers within = within_ != nullptr ? load_pair_values(within_->artifact()) : Numbers();
    result.write_matrix("similarities", view_.join_similarities(split_.size(), text, within));
    Texts blocks;
    for (const Stage* block : blocks_) blocks.push_back(block->artifact().name());
    for (std::size_t t = 0; t < terms_.size(); ++t) {
      for (const Stage* block : terms_[t].blocks) blocks.push_back(block->artifact().name());
      H5Writer group = result.create_group(fmt::format("stages/{}", t));
      terms_[t].write(group);
    }
    result.write_strings("blocks", blocks);
    const Targets targets =
        test_targets(*split_.data, training_targets(*training_.data, !task_.has_classes()));
    result.write("targets", targets.values);
    result.write_strings("classes", targets.classes);
    result.set_text("training", (of_training_ != nullptr ? of_training_ : this)->artifact().name());
    if (kernel_ != nullptr) result.set_text("kernel", kernel_->artifact().name());
    if (text_ != nullptr) result.set_text("text_similarities", text_->artifact().name());
  }

  /// The size and the width are those of Examples::rows().
  Estimate estimate() const override {
    const auto rows = static_cast<double>(split_.size());
    const auto similarities = static_cast<double>(view_.kernel.similarities.size());
    const double features = blocks_.empty() ? 0 : KernelNeeds::of(*kernel_).features;
    double width = feature_width(view_, features);
    for (const PlannedTerm& planned : terms_) width += planned.width;
    return {.memory = rows * (24 * similarities + 16),
            .seconds = 0.05,
            .knob = !view_.linear     ? "the number of training examples"
                    : blocks_.empty() ? ""
                                      : KernelNeeds::of(*kernel_).knob,
            .size = rows,
            .width = view_.linear ? width : static_cast<double>(training_.size())};
  }

 private:
  DataSplit split_, training_;
  const TaskKind& task_;
  ExampleView view_;
  bool reads_vectors_ = false;
  const Stage *of_training_ = nullptr, *text_ = nullptr, *kernel_ = nullptr, *within_ = nullptr;
  const Stage* trees_ = nullptr;
  std::vector<const Stage*> blocks_;
  std::vector<PlannedTerm> terms_;
};

}  // namespace

const Stage& plan_examples(Planner& planner, const DataSplit& split, const DataSplit& training,
                           const TaskKind& task) {
  if (split.data->pairs != training.data->pairs) {
    throw InputError({split.data->examples.front().where.file},
                     "one of the training and test sets has pairs, and the other single texts",
                     "give sets of one kind");
  }
  if (split.data->has_entities() != training.data->has_entities()) {
    throw InputError(
        split.data->examples.front().where,
        "one of the training and test sets has marked entities, and the other has none",
        "give sets of one kind");
  }
  return planner.stage<ExampleStage>(split, training, task, true);
}

const Stage& plan_untrained_examples(Planner& planner, const DataSplit& split) {
  return planner.stage<ExampleStage>(split, split, find_task("regression"), false);
}

const Stage* compared_trees(const Stage& examples) {
  return dynamic_cast<const ExampleStage&>(examples).trees();
}

std::vector<FittedTerm> fitted_terms(const Stage& examples, const Subset* support, bool pairs) {
  std::vector<FittedTerm> fitted;
  for (const PlannedTerm& planned : dynamic_cast<const ExampleStage&>(examples).terms())
    fitted.push_back(planned.fitted(support, pairs));
  return fitted;
}

double support_bytes(const Stage& examples) {
  return dynamic_cast<const ExampleStage&>(examples).support_bytes();
}

bool examples_read_vectors(const Stage& examples) {
  return dynamic_cast<const ExampleStage&>(examples).reads_vectors();
}

}  // namespace syntagma
