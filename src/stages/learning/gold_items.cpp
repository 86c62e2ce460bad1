#include "stages/learning/gold_items.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "stages/kernels/needs.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

Numbers numbers_of(const std::vector<Prediction>& predictions, double Prediction::*member) {
  Numbers values;
  for (const auto& prediction : predictions) values.push_back(prediction.*member);
  return values;
}

}  // namespace

ResultTable task_score_row(const std::string& benchmark, const std::string& metric,
                           const Measurement& score, std::int64_t items, std::int64_t covered) {
  if (std::isnan(score.value)) {
    warn({}, fmt::format("the {} of {} is undefined (NaN): a correlation needs gold scores that "
                         "differ, and predictions that differ",
                         metric, benchmark));
  }
  return ResultTable()
      .add("benchmark", Texts{benchmark})
      .add("metric", Texts{metric})
      .add("value", Numbers{score.value})
      .add("n", Integers{items})
      .add("covered", Integers{covered})
      .add("ci_low", Numbers{score.low})
      .add("ci_high", Numbers{score.high});
}

GoldItems::GoldItems(std::string benchmark, const DataSplit& split, const Stage& trees,
                     const Stage* words, const TaskKind& task, Targets targets)
    : benchmark_(std::move(benchmark)),
      task_(task),
      targets_(std::move(targets)),
      covered_(split.size(), 1) {
  for (const Example* example : split.data->scored()) ids_.push_back(example->id);
  const auto failures = trees.artifact().result().read<std::size_t>("failures");
  for (std::size_t text = 0; text < failures.size(); ++text) {
    if (failures[text] > 0) covered_[text / split.texts_per_example()] = 0;
  }
  for (std::size_t text = 0; words != nullptr && text < failures.size();) {
    const auto space = load_space(words->artifact());
    for (const Tree& tree :
         TreeSlice(trees).load(text, std::min(kChunkTrees, failures.size() - text))) {
      if (!words_without_vector(tree, *space).empty())
        covered_[text / split.texts_per_example()] = 0;
      ++text;
    }
  }
}

double GoldItems::bytes(const Stage& trees, const Stage* words) {
  if (words == nullptr) return 0;
  return loaded_bytes(words) + TreeCounts::of(trees).block(kChunkTrees).bytes();
}

ResultTable GoldItems::scores(const std::vector<Prediction>& predictions, const std::string& prefix,
                              std::uint64_t seed) const {
  ResultTable table;
  if (predictions.empty()) return table;
  const Numbers values = numbers_of(predictions, &Prediction::value);
  if (prefix.empty() && values.size() > 1 && std::ranges::min(values) == std::ranges::max(values)) {
    warn({}, "every prediction for " + benchmark_ + " is the same");
  }
  for (const Metric& metric : task_.metrics) {
    table.append(task_score_row(benchmark_, prefix + std::string(metric.name),
                                metric.measure(targets_, values, seed), std::ssize(values),
                                std::ranges::count(covered_, 1)));
  }
  return table;
}

ResultTable GoldItems::items(const std::vector<Prediction>& predictions) const {
  const Numbers values = numbers_of(predictions, &Prediction::value);
  ResultTable table;
  table.add("benchmark", Texts(ids_.size(), benchmark_)).add("item", ids_);
  table.add("gold", named(targets_.values))
      .add("predicted", named(values))
      .add("covered", covered_);
  if (task_.has_classes()) table.add("decision", numbers_of(predictions, &Prediction::decision));
  return table.add("error", task_.errors(targets_.values, values));
}

Column::Values GoldItems::named(const Numbers& values) const {
  if (!task_.has_classes()) return values;
  Texts names;
  for (const double value : values)
    names.push_back(targets_.classes[static_cast<std::size_t>(value)]);
  return names;
}

}  // namespace syntagma
