#include "syntagma/stages/learning/fidelity.hpp"

#include <fmt/core.h>

#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "stages/learning/gold_items.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/learn/statistics.hpp"
#include "syntagma/stages/kernels/kernel.hpp"

namespace syntagma {
namespace {

class FidelityStage : public Stage {
 public:
  static constexpr std::string_view kName = "fidelity";
  static constexpr int kVersion = 1;

  FidelityStage(Planner& planner, std::string benchmark, const Stage& trees, std::size_t pairs,
                const Stage& approximate, const Stage& exact)
      : benchmark_(std::move(benchmark)),
        trees_(trees),
        pairs_(Blocks::of(pairs, 1024)),
        approximate_(approximate),
        exact_(exact),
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
    part.write_table("pairs",
                     ResultTable()
                         .add("benchmark", Texts(items.size(), benchmark_))
                         .add("item", items)
                         .add("gold", load_kernel(exact_.artifact())->pairs(a, b))
                         .add("predicted", load_kernel(approximate_.artifact())->pairs(a, b))
                         .add("covered", Integers(items.size(), 1)));
  }

  void finish(H5Writer& result) const override {
    ResultTable pairs;
    for (std::size_t p = 0; p < pairs_.count(); ++p)
      pairs.append(artifact().part(p).read_table("pairs"));
    const Measurement score =
        bootstrap_spearman(pairs.numbers("gold"), pairs.numbers("predicted"), seed_);
    const auto count = static_cast<std::int64_t>(pairs.rows());
    result.write_table("tables/predictions", pairs);
    result.write_table("tables/scores",
                       task_score_row(benchmark_, "spearman", score, count, count));
  }

  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

  Estimate estimate() const override {
    const TreeCounts all = TreeCounts::of(trees_);
    const auto drawn = static_cast<double>(2 * pairs_.length);
    const KernelNeeds kernel = KernelNeeds::of(approximate_);
    return {.memory = all.bytes() + kernel.bytes({drawn, drawn * all.words / all.trees}),
            .seconds = 2e-3 * static_cast<double>(pairs_.size),
            .knob = kernel.knob,
            .tasks = static_cast<double>(pairs_.count()),
            .parts = static_cast<double>(pairs_.count())};
  }

 private:
  std::string benchmark_;
  const Stage& trees_;
  Blocks pairs_;
  const Stage &approximate_, &exact_;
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
        "use dtk, dstk0 or dstk+1, or set kernel.landmarks");
  }
  return planner.stage<FidelityStage>(benchmark, trees, pairs,
                                      plan_kernel(planner, words, training), *exact);
}

}  // namespace syntagma
