#include "syntagma/stages/learning/fidelity.hpp"

#include <fmt/core.h>

#include <cmath>

#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "stages/learning/gold_items.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/learn/statistics.hpp"
#include "syntagma/stages/kernels/kernel.hpp"

namespace syntagma {
namespace {

/// A kernel's values on random pairs of different texts. The pairs do not depend on the kernel, and
/// the stage does nothing else, so its time is the kernel's.
class RandomPairsStage : public Stage {
 public:
  static constexpr std::string_view kName = "random-pairs";
  static constexpr int kVersion = 1;

  RandomPairsStage(Planner& planner, std::string benchmark, const Stage& trees, std::size_t pairs,
                   const Stage& kernel)
      : benchmark_(std::move(benchmark)),
        trees_(trees),
        pairs_(Blocks::of(pairs, 1024)),
        kernel_(kernel),
        seed_(planner.get(kSeed)) {}

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(pairs_.count()); }

  void run(const Task& task, H5Writer& part) const override {
    const auto trees =
        cached_on_rank(trees_.artifact(), "all-trees", [&] { return TreeSlice(trees_).load(); });
    if (std::ranges::all_of(*trees, [&](const Tree& tree) { return tree == trees->front(); })) {
      throw InputError(fmt::format("{} does not have two different texts", benchmark_),
                       "give it more");
    }
    Random random(seed_, "fidelity-pairs", task.index);
    std::vector<Tree> a, b;
    Texts items;
    while (items.size() < pairs_.rows(task.index)) {
      const std::size_t i = random.below(trees->size()), j = random.below(trees->size());
      if ((*trees)[i] == (*trees)[j]) continue;  // a benchmark may repeat a text
      a.push_back((*trees)[i]);
      b.push_back((*trees)[j]);
      items.push_back(fmt::format("{}-{}", i + 1, j + 1));
    }
    const auto kernel = load_kernel(kernel_.artifact());
    part.write_table("pairs", ResultTable().add("item", items).add("value", kernel->pairs(a, b)));
    part.set_integer("features", static_cast<std::int64_t>(kernel->feature_count()));
  }

  Estimate estimate() const override {
    const TreeCounts all = TreeCounts::of(trees_);
    const auto drawn = static_cast<double>(2 * pairs_.length);
    const KernelNeeds kernel = KernelNeeds::of(kernel_);
    return {.memory = all.bytes() + kernel.bytes({drawn, drawn * all.words / all.trees}),
            .seconds = (kernel.features > 0 ? 2e-3 : 1e-4) * static_cast<double>(pairs_.size),
            .knob = kernel.knob,
            .tasks = static_cast<double>(pairs_.count()),
            .parts = static_cast<double>(pairs_.count())};
  }

  /// Of the finished stage: each `item` and its `value`.
  ResultTable values() const {
    ResultTable all;
    for (std::size_t p = 0; p < pairs_.count(); ++p)
      all.append(artifact().part(p).read_table("pairs"));
    return all;
  }

 private:
  std::string benchmark_;
  const Stage& trees_;
  Blocks pairs_;
  const Stage& kernel_;
  std::uint64_t seed_;
};

class FidelityStage : public Stage {
 public:
  static constexpr std::string_view kName = "fidelity";
  static constexpr int kVersion = 2;

  FidelityStage(Planner& planner, std::string benchmark, const RandomPairsStage& approximate,
                const RandomPairsStage& exact)
      : benchmark_(std::move(benchmark)),
        approximate_(approximate),
        exact_(exact),
        seed_(planner.get(kSeed)) {}

  void finish(H5Writer& result) const override {
    const ResultTable exact = exact_.values();
    const Numbers &gold = exact.numbers("value"),
                  predicted = approximate_.values().numbers("value");
    const auto count = static_cast<std::int64_t>(gold.size());
    double squares = 0;
    for (std::size_t i = 0; i < gold.size(); ++i) squares += std::pow(predicted[i] - gold[i], 2);
    result.write_table("tables/predictions", ResultTable()
                                                 .add("benchmark", Texts(gold.size(), benchmark_))
                                                 .add("item", exact.texts("item"))
                                                 .add("gold", gold)
                                                 .add("predicted", predicted)
                                                 .add("covered", Integers(gold.size(), 1)));
    result.write_table("tables/scores",
                       task_score_row(benchmark_, "spearman",
                                      bootstrap_spearman(gold, predicted, seed_), count, count));
    result.write_table(
        "tables/approximations",
        ResultTable()
            .add("benchmark", Texts{benchmark_})
            .add("pairs", Integers{count})
            .add("rms_error", Numbers{std::sqrt(squares / static_cast<double>(count))})
            .add("features", Integers{approximate_.artifact().part(0).integer("features")})
            .add("artifact", Texts{approximate_.artifact().name()}));
  }

 private:
  std::string benchmark_;
  const RandomPairsStage &approximate_, &exact_;
  std::uint64_t seed_;
};

}  // namespace

const Stage& plan_fidelity(Planner& planner, const std::string& benchmark, const Stage& trees,
                           std::size_t pairs, const Stage* words, const Stage* training) {
  const Stage* const exact = plan_exact_kernel(planner, words);
  if (exact == nullptr) {
    throw InputError(
        planner.where(kKernelKind),
        fmt::format("fidelity compares an approximation with its exact kernel, and {} is exact",
                    planner.get(kKernelKind)),
        "use dtk, dstk0, dstk+1, cstk0 or cstk+1, or set kernel.landmarks");
  }
  const Stage& approximate = plan_kernel(planner, words, training);
  const auto& estimates = planner.stage<RandomPairsStage>(benchmark, trees, pairs, approximate);
  return planner.stage<FidelityStage>(
      benchmark, estimates, planner.stage<RandomPairsStage>(benchmark, trees, pairs, *exact));
}

}  // namespace syntagma
