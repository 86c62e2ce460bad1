#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "stages/learning/gold_items.hpp"
#include "stages/learning/scores.hpp"
#include "syntagma/stages/kernels/kernel.hpp"
#include "syntagma/stages/learning/fidelity.hpp"
#include "syntagma/stages/learning/tree_experiment.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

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
const Key<Paths> kBenchmarkModel{
    "benchmark.model",
    {},
    "In place of `train`: an exported learner, which scores `test` as it is."};

/// One [[benchmark]], with its files read.
struct BenchmarkData {
  const Benchmark& keys;
  std::string name;
  std::optional<DataSplit> training, dev, test;
};

/// The one that the benchmark names, or else the one that its sets and labels imply.
const TaskKind& task_of(Planner& planner, const BenchmarkData& benchmark) {
  const auto& [keys, name, training, dev, test] = benchmark;
  if (const std::string& task = planner.get(keys, kBenchmarkTask); !task.empty())
    return find_task(task);
  const auto& first = training ? training : test;
  if (first && !first->data->task.empty()) return find_task(first->data->task);
  if (!training)
    return find_task(test && looks_like_regression(*test->data) ? "similarity" : "classification");
  const Shared<Dataset>& data = training->data;
  const bool scores =
      *planner.once("is-regression", data.digest(), [&] { return looks_like_regression(*data); });
  return find_task(scores ? "regression" : data->has_entities() ? "relations" : "classification");
}

const Stage& plan_trained(Planner& planner, const BenchmarkData& benchmark, const TaskKind& task) {
  const auto& [keys, name, training, dev, test] = benchmark;
  if (!training) {
    throw InputError(keys.where, "this benchmark has no training set",
                     "give it `train`, or set task = \"similarity\" or \"fidelity\"");
  }
  const std::size_t folds = planner.get(keys, kBenchmarkFolds);
  if ((test || dev) == (folds > 0)) {
    throw InputError(
        keys.where,
        folds > 0 ? fmt::format("this benchmark has both `{}` and `folds`", test ? "test" : "dev")
                  : "this benchmark has nothing to be scored on",
        "give one of `test` and `folds`");
  }
  return plan_learner_scores(planner, name, *training, dev, test, task, folds);
}

const Stage& plan_stored_model(Planner& planner, const BenchmarkData& benchmark,
                               const std::vector<Source>& models) {
  if (benchmark.training || benchmark.dev || !benchmark.test || models.size() > 1) {
    throw InputError(benchmark.keys.where, "a benchmark with a model takes one, and a test set",
                     "give it `test`, and neither `train` nor `dev`");
  }
  return plan_model_scores(planner, benchmark.name, models.front(), *benchmark.test);
}

void check_groups(Planner& planner, const BenchmarkData& benchmark) {
  for (const auto* split : {&benchmark.training, &benchmark.dev, &benchmark.test}) {
    if (!*split) continue;
    const bool scored = split != &benchmark.training || !(benchmark.dev || benchmark.test);
    planner.once("groups", combine((*split)->data.digest(), scored), [&] {
      check_ranked_groups(*(*split)->data, scored);
      return true;
    });
  }
}

const Stage& plan_untrained(Planner& planner, const BenchmarkData& benchmark,
                            const TaskKind& task) {
  if (!benchmark.test || !benchmark.test->data->pairs) {
    throw InputError(benchmark.keys.where, "a similarity task needs a test set of pairs",
                     "give it `test`, or give `train` to learn from single texts");
  }
  return plan_similarity_scores(planner, benchmark.name, *benchmark.test, task);
}

const Stage& plan_approximation(Planner& planner, const BenchmarkData& benchmark, const TaskKind&) {
  const auto& [keys, name, training, dev, test] = benchmark;
  if (!test) throw InputError(keys.where, "a fidelity task needs a test set", "give it `test`");
  return plan_fidelity(planner, name, plan_kernel_trees(planner, *test), test->size(),
                       kernel_reads_vectors(planner) ? &plan_benchmark_words(planner) : nullptr,
                       training ? &plan_kernel_trees(planner, *training) : nullptr);
}

/// In the order of TaskKind::Predictor.
constexpr std::array kScorePlanners{plan_trained, plan_untrained, plan_approximation};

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
  for (const Benchmark* keys : benchmarks) {
    const BenchmarkData benchmark{*keys, planner.get(*keys, kBenchmarkName),
                                  plan_training_split(planner, *keys),
                                  plan_dev_split(planner, *keys), plan_test_split(planner, *keys)};
    if (const auto& models = planner.files(*keys, kBenchmarkModel).files; !models.empty()) {
      const Stage& scores = plan_stored_model(planner, benchmark, models);
      planner.report(scores);
      without_learner.push_back(benchmark.name);
      means[planner.get(*keys, kBenchmarkMean)].push_back(&scores);
      continue;
    }
    const TaskKind& task = task_of(planner, benchmark);
    if (task.ranks()) check_groups(planner, benchmark);
    // Without a training set, similarities rank the candidates.
    const auto predictor =
        task.ranks() && !benchmark.training ? TaskKind::Predictor::similarities : task.predictor;
    if (predictor != TaskKind::Predictor::learner) {
      without_learner.push_back(benchmark.name);
      if (benchmark.dev) warn(keys->where, "no learner is trained here, so `dev` is not used");
    }
    const Stage& scores =
        kScorePlanners.at(static_cast<std::size_t>(predictor))(planner, benchmark, task);
    planner.report(scores);
    auto& averaged = task.labels == TaskKind::Labels::none ? fidelity_means : means;
    averaged[planner.get(*keys, kBenchmarkMean)].push_back(&scores);
    if (benchmark.test && planner.was_read(kKernelKind) && kernel_reads_vectors(planner) &&
        !vectors_are_contextual(planner)) {
      planner.report(plan_word_coverage(planner, benchmark.name,
                                        plan_split_trees(planner, *benchmark.test),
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
