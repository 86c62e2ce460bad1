// The tables "classes", "confusion" and "baselines".
#include <algorithm>
#include <cmath>
#include <map>

#include "stages/learning/gold_items.hpp"
#include "syntagma/core/named_rows.hpp"

namespace syntagma {
namespace {

/// The scores of always predicting the commonest class of the training set.
ResultTable majority_baseline(const GoldItems& gold, const Targets& training) {
  Numbers counts(training.classes.size());
  for (const double value : training.values) ++counts[static_cast<std::size_t>(value)];
  const auto commonest =
      static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
  const Numbers predicted(gold.targets.values.size(), static_cast<double>(commonest));
  Numbers values;
  for (const Metric& metric : gold.task.metrics)
    values.push_back(metric.score(gold.targets, predicted));
  return ResultTable()
      .add("benchmark", Texts(values.size(), gold.benchmark))
      .add("baseline", Texts(values.size(), "majority"))
      .add("class", Texts(values.size(), training.classes[commonest]))
      .add("metric", names_of(gold.task.metrics))
      .add("value", values);
}

}  // namespace

void GoldItems::tabulate_classes(const std::vector<Prediction>& predictions,
                                 const Targets* training, ResultTables& tables) const {
  if (!task.has_classes()) return;
  const Texts& classes = targets.classes;
  std::map<std::pair<std::size_t, std::size_t>, std::int64_t> cells;
  for (std::size_t i = 0; i < predictions.size(); ++i)
    ++cells[{static_cast<std::size_t>(targets.values[i]),
             static_cast<std::size_t>(predictions[i].value)}];
  Texts rows, columns;
  Integers counts, right(classes.size()), wanted(classes.size()), given(classes.size());
  for (const auto& [cell, count] : cells) {
    rows.push_back(classes[cell.first]);
    columns.push_back(classes[cell.second]);
    counts.push_back(count);
    wanted[cell.first] += count;
    given[cell.second] += count;
    if (cell.first == cell.second) right[cell.first] = count;
  }
  const auto share = [](std::int64_t part, std::int64_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : NAN;
  };
  Numbers precision, recall, f1;
  for (std::size_t k = 0; k < classes.size(); ++k) {
    precision.push_back(share(right[k], given[k]));
    recall.push_back(share(right[k], wanted[k]));
    f1.push_back(share(2 * right[k], given[k] + wanted[k]));
  }
  tables["classes"]
      .add("benchmark", Texts(classes.size(), benchmark))
      .add("class", classes)
      .add("precision", precision)
      .add("recall", recall)
      .add("f1", f1)
      .add("n_gold", wanted)
      .add("n_predicted", given);
  tables["confusion"]
      .add("benchmark", Texts(counts.size(), benchmark))
      .add("gold", rows)
      .add("predicted", columns)
      .add("count", counts);
  if (training != nullptr) tables["baselines"] = majority_baseline(*this, *training);
}

}  // namespace syntagma
