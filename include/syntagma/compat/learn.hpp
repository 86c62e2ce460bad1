// Release 0.1's functions for pair kernels, which had no terms, and for tasks, which were a flag.
#pragma once

#include "syntagma/core/named_rows.hpp"
#include "syntagma/learn/pair_kernel.hpp"
#include "syntagma/learn/task_scores.hpp"

namespace syntagma {

inline std::vector<std::pair<Side, Side>> needed_sides(Structure structure) {
  std::vector<std::pair<Side, Side>> sides;
  for (const TreeComparison& texts : comparisons_of(PairKernel{structure}.terms()))
    sides.emplace_back(texts.row, texts.column);
  return sides;
}
inline Matrix pair_gram(const PairKernel& kernel, const std::function<Matrix(std::size_t)>& kappa,
                        const MatrixD& rows, const MatrixD& columns) {
  ExampleKernel terms = kernel.terms();
  if (!kernel.similarities.empty()) terms.back().feature_count = rows.cols();
  return sum_gram(terms, {kappa, rows, columns});
}
inline Matrix pair_features(const PairKernel& kernel, const std::function<Matrix(std::size_t)>& phi,
                            const MatrixD& similarities) {
  PairKernel sized = kernel;
  sized.similarities.resize(similarities.cols());
  // Without similarities, the trees alone say how many examples there are.
  const bool trees_alone =
      similarities.cols() == 0 && similarities.rows() == 0 && kernel.structure != Structure::none;
  const MatrixD rows = trees_alone ? MatrixD(phi(0).rows(), 0) : similarities;
  return sum_features(sized.terms(), {phi, rows, rows});
}

inline const TaskKind& task_of_flag(bool regression) {
  return find_task(regression ? "regression" : "classification");
}
inline const Metric& metric_of_either_task(std::string_view name) {
  for (const bool regression : {false, true}) {
    for (const Metric& metric : task_of_flag(regression).metrics) {
      if (metric.name == name) return metric;
    }
  }
  throw std::logic_error("unknown metric");
}
inline std::vector<std::string> task_metrics(bool regression) {
  return names_of(task_of_flag(regression).metrics);
}
inline double task_score(std::string_view metric, std::span<const double> gold,
                         std::span<const double> predicted) {
  return metric_of_either_task(metric).score({.values = {gold.begin(), gold.end()}}, predicted);
}
inline Measurement estimate_task_score(std::string_view metric, std::span<const double> gold,
                                       std::span<const double> predicted, std::uint64_t seed) {
  return metric_of_either_task(metric).measure({.values = {gold.begin(), gold.end()}}, predicted,
                                               seed);
}
inline std::vector<double> item_errors(bool regression, std::span<const double> gold,
                                       std::span<const double> predicted) {
  return task_of_flag(regression).errors(gold, predicted);
}

}  // namespace syntagma
