#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "stages/learning/scores.hpp"
#include "syntagma/stages/kernels/kernel.hpp"
#include "syntagma/stages/learning/fidelity.hpp"
#include "syntagma/stages/learning/tree_experiment.hpp"

namespace syntagma {
namespace {

const Key<std::size_t> kBenchmarkFolds{
    "benchmark.folds",
    0,
    "In place of `test`: score by cross-validation of `train` in this many folds.",
    {.min = 2, .max = 1000}};
const Key<std::string> kBenchmarkMean{
    "benchmark.mean", "mean",
    "The row of /scores that averages this sentence benchmark with others; \"\" for none."};

const Stage& plan_untrained(Planner& planner, const Benchmark& benchmark,
                            const std::optional<DataSplit>& test) {
  if (!test || !test->data->pairs) {
    throw InputError(benchmark.where, "a similarity task needs a test set of pairs",
                     "give it `test`, or give `train` to learn from single texts");
  }
  return plan_similarity_scores(planner, planner.get(benchmark, kBenchmarkName), *test);
}

const Stage& plan_trained(Planner& planner, const Benchmark& benchmark,
                          const std::optional<DataSplit>& training,
                          const std::optional<DataSplit>& test) {
  if (!training) {
    throw InputError(benchmark.where, "this benchmark has no training set",
                     "give it `train`, or set task = \"similarity\" or \"fidelity\"");
  }
  const std::size_t folds = planner.get(benchmark, kBenchmarkFolds);
  if (test.has_value() == (folds > 0)) {
    throw InputError(benchmark.where,
                     test ? "this benchmark has both `test` and `folds`"
                          : "this benchmark has nothing to be scored on",
                     "give one of `test` and `folds`");
  }
  const std::string& task = planner.get(benchmark, kBenchmarkTask);
  const bool regression =
      task.empty() ? *planner.once("is-regression", training->data.digest(),
                                   [&] { return looks_like_regression(*training->data); })
                   : task == "regression";
  return plan_learner_scores(planner, planner.get(benchmark, kBenchmarkName), *training, test,
                             regression, folds);
}

const Stage& plan_kernel_fidelity(Planner& planner, const Benchmark& benchmark,
                                  const std::optional<DataSplit>& training,
                                  const std::optional<DataSplit>& test) {
  if (!test)
    throw InputError(benchmark.where, "a fidelity task needs a test set", "give it `test`");
  return plan_fidelity(planner, planner.get(benchmark, kBenchmarkName),
                       plan_split_trees(planner, *test), test->size(),
                       kernel_reads_vectors(planner) ? &plan_benchmark_words(planner) : nullptr,
                       training ? &plan_split_trees(planner, *training) : nullptr);
}

/// [tune] has no effect on the benchmarks named in `untrained`.
void check_tuning(const Job& job, const Texts& untrained, bool any_trained) {
  if (job.tune.axes.empty()) return;
  const Location& where = job.tune.axes.front().front().front()->where;
  if (!any_trained) {
    throw InputError(where, "[tune] cross-validates a learner, and no benchmark here trains one",
                     "use [sweep]");
  }
  for (const std::string& name : untrained) {
    warn(where, fmt::format("{} trains no learner, so it is scored without [tune]", name));
  }
}

}  // namespace

void plan_tree_experiment(Planner& planner) {
  const auto benchmarks = present_benchmarks(planner);
  if (benchmarks.empty()) {
    throw InputError({planner.job().file}, "the job has no sentence benchmark",
                     "add a [[benchmark]]");
  }
  std::map<std::string, std::vector<const Stage*>> means, fidelity_means;
  Texts without_learner;
  for (const Benchmark* benchmark : benchmarks) {
    const auto training = plan_training_split(planner, *benchmark),
               test = plan_test_split(planner, *benchmark);
    const std::string& task = planner.get(*benchmark, kBenchmarkTask);
    const bool untrained = task == "similarity" || (task.empty() && !training && test &&
                                                    looks_like_regression(*test->data));
    const Stage& scores = task == "fidelity"
                              ? plan_kernel_fidelity(planner, *benchmark, training, test)
                          : untrained ? plan_untrained(planner, *benchmark, test)
                                      : plan_trained(planner, *benchmark, training, test);
    planner.report(scores);
    if (task == "fidelity" || untrained)
      without_learner.push_back(planner.get(*benchmark, kBenchmarkName));
    auto& averaged = task == "fidelity" ? fidelity_means : means;
    averaged[planner.get(*benchmark, kBenchmarkMean)].push_back(&scores);
    if (test && planner.was_read(kKernelKind) && kernel_reads_vectors(planner)) {
      planner.report(plan_word_coverage(planner, planner.get(*benchmark, kBenchmarkName),
                                        plan_split_trees(planner, *test),
                                        plan_benchmark_words(planner)));
    }
  }
  check_tuning(planner.job(), without_learner, without_learner.size() < benchmarks.size());
  // Agreement between two kernels is no task score, so it gets only a name that no task has.
  means.merge(fidelity_means);
  for (const auto& [name, scores] : means) {
    if (!name.empty() && scores.size() > 1) planner.report(plan_mean_scores(planner, name, scores));
  }
}

}  // namespace syntagma
