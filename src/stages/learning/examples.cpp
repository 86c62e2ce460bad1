#include "syntagma/stages/learning/examples.hpp"

#include "stages/kernels/needs.hpp"
#include "stages/learning/learner_needs.hpp"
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

ExampleView example_view(Planner& planner, bool pairs) {
  ExampleView view{
      {Structure::single}, pairs, find_learner(planner.get(kLearnerMethod)).reads_features};
  if (!pairs) return view;
  PairKernel& kernel = view.kernel = find_pair_kernel(planner.get(kPairKernel));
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
        view_(trained ? example_view(planner, split.data->pairs) : untrained_view(planner)) {
    if (split.digest() != training.digest())
      of_training_ = &plan_examples(planner, training, training, task);
    // What is trained reads its own words alone, so that no other set is in its key.
    const bool is_training_set = trained && of_training_ == nullptr;
    const auto training_words = [&] {
      return &plan_word_space(
          planner, {.texts = {&plan_split_trees(planner, training)}, .use = SpaceUse::training});
    };
    if (const Texts names = view_.text_similarities(); !names.empty()) {
      reads_vectors_ = similarities_read_vectors(planner, names);
      text_ = &plan_similarities(planner, names, split, training,
                                 reads_vectors_ && is_training_set ? training_words() : nullptr);
    }
    const auto comparisons = comparisons_of(view_.kernel.terms());
    if (trained && !view_.linear) require_svm_size(planner, view_, training, task);
    if (comparisons.empty() && !view_.reads_kappa_within()) return;

    const Stage &rows = plan_kernel_trees(planner, split),
                &columns = plan_kernel_trees(planner, training);
    trees_ = &rows;
    const auto slice = [&](const Stage& trees, Side side) {
      return TreeSlice(trees, side == Side::a ? 0 : 1, split.texts_per_example());
    };
    if (!kernel_reads_vectors(planner)) {
      kernel_ = &plan_kernel(planner, nullptr, &columns);
    } else {
      reads_vectors_ = true;
      kernel_ = &plan_kernel(planner, trained ? training_words() : &plan_benchmark_words(planner),
                             &columns);
      if (of_training_ != nullptr)
        kernel_ = &plan_kernel_on(planner, *kernel_, plan_benchmark_words(planner));
    }
    if (view_.reads_kappa_within()) {
      within_ = &plan_pair_values(planner, *kernel_, slice(rows, Side::a), slice(rows, Side::b));
    }
    for (const auto& [row, column, span] : comparisons) {
      blocks_.push_back(
          view_.linear ? &plan_features(planner, *kernel_, slice(rows, row))
                       : &plan_gram(planner, *kernel_, slice(rows, row), slice(columns, column)));
    }
  }

  bool reads_vectors() const { return reads_vectors_; }
  const Stage* trees() const { return trees_; }

  void finish(H5Writer& result) const override {
    write_example_view(result, view_);
    const MatrixD text = text_ != nullptr ? load_similarities(text_->artifact()) : MatrixD();
    const Numbers within = within_ != nullptr ? load_pair_values(within_->artifact()) : Numbers();
    result.write_matrix("similarities", view_.join_similarities(split_.size(), text, within));
    Texts blocks;
    for (const Stage* block : blocks_) blocks.push_back(block->artifact().name());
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
    return {.memory = rows * (24 * similarities + 16),
            .seconds = 0.05,
            .knob = !view_.linear     ? "the number of training examples"
                    : blocks_.empty() ? ""
                                      : KernelNeeds::of(*kernel_).knob,
            .size = rows,
            .width = view_.linear ? feature_width(view_, features)
                                  : static_cast<double>(training_.size())};
  }

 private:
  DataSplit split_, training_;
  const TaskKind& task_;
  ExampleView view_;
  bool reads_vectors_ = false;
  const Stage *of_training_ = nullptr, *text_ = nullptr, *kernel_ = nullptr, *within_ = nullptr;
  const Stage* trees_ = nullptr;
  std::vector<const Stage*> blocks_;
};

}  // namespace

const Stage& plan_examples(Planner& planner, const DataSplit& split, const DataSplit& training,
                           const TaskKind& task) {
  if (split.data->pairs != training.data->pairs) {
    throw InputError({split.data->examples.front().where.file},
                     "one of the training and test sets has pairs, and the other single texts",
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

bool examples_read_vectors(const Stage& examples) {
  return dynamic_cast<const ExampleStage&>(examples).reads_vectors();
}

}  // namespace syntagma
