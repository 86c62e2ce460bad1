// The table of learners.
#pragma once

#include <functional>
#include <variant>

#include "syntagma/learn/linear.hpp"
#include "syntagma/learn/svm.hpp"

namespace syntagma {

/// What any learner trains: weights on some training examples, or weights on features.
using Machine = std::variant<SvmModel, LinearModel>;

/// `row` is an example's features, or its kernel with each training example.
Prediction predict(const Machine& machine, std::span<const float> row);

/// The training examples whose kernel a machine reads; null if it reads features.
Subset* support_of(Machine& machine);

using Trainer = std::function<Machine(const Targets&, const Subset&, const LearnerOptions&,
                                      std::uint64_t seed)>;

struct Splitting;

struct Learner {
  std::string_view name;
  bool reads_features;  ///< else a Gram matrix
  /// A trainer on any subset of `rows`, which must outlive it.
  Trainer (*prepare)(const Matrix& rows);
  const Splitting* splitting = nullptr;  ///< how ranks share its training, if they can
};

std::vector<std::string> learner_names();

/// Throws InputError for an unknown name.
const Learner& find_learner(std::string_view name);

}  // namespace syntagma
