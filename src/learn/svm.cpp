#include "syntagma/learn/svm.hpp"

#include <svm.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <stdexcept>

#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

struct SvmModelDeleter {
  void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};

// LIBSVM tells of an unfinished optimisation only on standard error, where the cache would lose it,
// and by the count in its log: it gives up at ten million iterations.
thread_local bool svm_gave_up = false;

void read_svm_log(const char* text) {
  constexpr int kMaxIterations = 10'000'000;
  int iterations = 0;
  if (std::sscanf(text, " optimization finished, #iter = %d", &iterations) == 1 &&
      iterations >= kMaxIterations) {
    svm_gave_up = true;
  }
}

// Version 3.30 moved the members after `rho`, so those are read through the library's functions.
SvmModel copy_svm_model(const svm_model& trained, const Targets& targets, const Subset& subset) {
  const auto size = static_cast<std::size_t>(svm_get_nr_sv(&trained));
  const auto classes = static_cast<std::size_t>(svm_get_nr_class(&trained));  // 2 for regression
  SvmModel model;
  std::vector<int> places(size);  // in `subset`, from 1
  svm_get_sv_indices(&trained, places.data());
  for (const int place : places) model.support.push_back(subset[place - 1]);
  model.coefficients = MatrixD(classes - 1, size);
  for (std::size_t r = 0; r + 1 < classes; ++r) {
    std::copy_n(trained.sv_coef[r], size, model.coefficients.row(r).begin());
  }
  model.offsets.assign(trained.rho, trained.rho + classes * (classes - 1) / 2);
  if (targets.is_regression()) return model;

  std::vector<int> labels(classes);  // in the order of their first examples
  svm_get_labels(&trained, labels.data());
  for (const int label : labels) {
    model.classes.push_back(static_cast<std::uint32_t>(label));
    model.counts.push_back(static_cast<std::uint32_t>(std::ranges::count(
        model.support, label, [&](std::uint32_t example) { return targets.values[example]; })));
  }
  return model;
}

}  // namespace

Prediction SvmModel::predict(std::span<const float> kernel) const {
  const auto add_terms = [&](double sum, std::size_t row, std::size_t first, std::size_t count) {
    for (auto s = first; s < first + count; ++s) sum += coefficients(row, s) * kernel[support[s]];
    return sum;
  };
  if (classes.empty()) {
    const double value = add_terms(0, 0, 0, support.size()) - offsets[0];
    return {value, value};
  }
  const std::size_t n = classes.size();
  if (n == 1) return {static_cast<double>(classes[0]), 0};

  std::vector<int> votes(n);
  std::vector<double> least(n, std::numeric_limits<double>::infinity());
  auto offset = offsets.begin();
  for (std::size_t i = 0, first_i = 0; i < n; first_i += counts[i++]) {
    for (std::size_t j = i + 1, first_j = first_i + counts[i]; j < n; first_j += counts[j++]) {
      const double margin =
          add_terms(add_terms(0, j - 1, first_i, counts[i]), i, first_j, counts[j]) - *offset++;
      ++votes[margin > 0 ? i : j];
      least[i] = std::min(least[i], margin);
      least[j] = std::min(least[j], -margin);
    }
  }
  const auto winner = static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin());
  const std::size_t second = classes[1] > classes[0] ? 1 : 0;
  return {static_cast<double>(classes[winner]), least[n == 2 ? second : winner]};
}

std::vector<double> SvmModel::weights_for(double winner) const {
  if (classes.empty()) return {coefficients.values().begin(), coefficients.values().end()};
  const auto w = static_cast<std::size_t>(
      std::ranges::find(classes, static_cast<std::uint32_t>(winner)) - classes.begin());
  std::vector<double> weights(support.size());
  for (std::size_t own = 0, s = 0; own < classes.size(); ++own) {
    for (const std::size_t end = s + counts[own]; s < end; ++s) {
      // Row r has a vector's coefficient against the r-th of the other classes.
      for (std::size_t r = 0; r < coefficients.rows(); ++r) {
        if (own == w) weights[s] += std::abs(coefficients(r, s));
        if (w == (r < own ? r : r + 1)) weights[s] -= std::abs(coefficients(r, s));
      }
    }
  }
  return weights;
}

// A row is its serial number, from 1, then the kernel values, then an end mark.
SvmTrainer::SvmTrainer(const Matrix& gram)
    : width_(gram.cols() + 2),
      nodes_(std::make_unique_for_overwrite<svm_node[]>(gram.rows() * width_)) {
  for (std::size_t i = 0; i < gram.rows(); ++i) {
    svm_node* row = &nodes_[i * width_];
    row[0] = {0, static_cast<double>(i + 1)};
    for (std::size_t j = 0; j < gram.cols(); ++j) {
      // LIBSVM does not look, and would return a machine all the same.
      if (!std::isfinite(gram(i, j))) {
        throw InputError("a kernel value is too large for the learner, or is not a number",
                         "normalise the kernel, or lower its weight");
      }
      row[j + 1] = {static_cast<int>(j + 1), gram(i, j)};
    }
    row[width_ - 1] = {-1, 0};
  }
}

SvmTrainer::~SvmTrainer() = default;

SvmModel SvmTrainer::train(const Targets& targets, const Subset& subset,
                           const LearnerOptions& options) const {
  std::vector<double> values;
  std::vector<svm_node*> rows;
  for (const auto example : subset) {
    values.push_back(targets.values[example]);
    rows.push_back(&nodes_[example * width_]);
  }
  const svm_problem problem{static_cast<int>(rows.size()), values.data(), rows.data()};

  std::vector<int> weighted;
  std::vector<double> weights;
  const auto costs = class_costs(targets, subset, options);
  for (std::size_t k = 0; k < costs.size(); ++k) {
    if (costs[k] == 0) continue;
    weighted.push_back(static_cast<int>(k));
    weights.push_back(costs[k]);
  }
  const svm_parameter parameters{.svm_type = targets.is_regression() ? EPSILON_SVR : C_SVC,
                                 .kernel_type = PRECOMPUTED,
                                 .cache_size = 200,
                                 .eps = 1e-3,
                                 .C = options.c,
                                 .nr_weight = static_cast<int>(weighted.size()),
                                 .weight_label = weighted.data(),
                                 .weight = weights.data(),
                                 .p = options.epsilon,
                                 .shrinking = 1};
  if (const char* fault = svm_check_parameter(&problem, &parameters)) {
    throw std::invalid_argument(fault);
  }
  svm_set_print_string_function(read_svm_log);
  svm_gave_up = false;
  // Without probabilities, training never calls rand(). The model points into `rows`.
  const std::unique_ptr<svm_model, SvmModelDeleter> trained(svm_train(&problem, &parameters));
  if (svm_gave_up)
    warn({}, "the SVM stopped short of its optimum; a smaller learner.c converges sooner");
  return copy_svm_model(*trained, targets, subset);
}

}  // namespace syntagma
