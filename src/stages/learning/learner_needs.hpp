// The memory of learners, for stages' estimates and for advice.
#pragma once

#include "syntagma/stages/learning/examples.hpp"

namespace syntagma {

/// Of Examples::rows(), for each number: the matrix, and the parts that it is put together from.
inline constexpr double kExampleBytesPerNumber = 9;

/// The features of one example, where the kernel gives each tree so many.
double feature_width(const ExampleView& view, double tree_features);

/// While a model's support is gathered from a stage of plan_examples(), if every example is in it.
double support_bytes(const Stage& examples);

/// The examples of the two largest classes; for regression, all.
std::size_t largest_svm_problem(const Targets& targets);

/// Throws InputError if `training` has too many of those, with settings that would fit.
void require_svm_size(Planner& planner, const ExampleView& view, const DataSplit& training,
                      const TaskKind& task);

}  // namespace syntagma
