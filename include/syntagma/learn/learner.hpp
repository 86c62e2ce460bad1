// What the kernel learner (svm.hpp) and the linear learner (linear.hpp) have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace syntagma {

/// Numbers of examples, such as those on one side of a fold.
using Subset = std::vector<std::uint32_t>;

/// The groups that a ranking is scored on.
enum class ScoredGroups {
  mixed,     ///< those with a right and a wrong answer
  answered,  ///< those with a right answer
  all,       ///< one without a right answer scores 0
};

/// What a learner is to predict, for each example.
struct Targets {
  std::vector<std::string> classes;  ///< sorted names; empty for regression
  std::vector<double> values;        ///< an index into `classes`, or a score
  std::vector<std::string> groups;   ///< of examples that belong together; empty if none do
  ScoredGroups scored_groups = ScoredGroups::mixed;

  bool is_regression() const { return classes.empty(); }
  Targets select(const Subset& examples) const;
};

/// 0 .. count - 1.
Subset all_examples(std::size_t count);

/// `subset` divided by `groups`, in the order of first appearance; without groups, one by one.
std::vector<Subset> group_members(std::span<const std::string> groups, const Subset& subset);

struct LearnerOptions {
  double c = 1;                       ///< the cost of a margin violation
  double epsilon = 0.1;               ///< regression ignores errors up to this
  bool balanced = false;              ///< weigh each class by n / (classes × its count)
  std::vector<double> class_weights;  ///< further factors on c, by class; empty for none
};

/// The factor on c of each class when training on `subset`; 0 for a class that is absent.
std::vector<double> class_costs(const Targets& targets, const Subset& subset,
                                const LearnerOptions& options);

struct Prediction {
  double value = 0;  ///< as in Targets
  /// Two classes: the margin, positive for the second. More: the winner's smallest margin over a
  /// rival. Regression: the value.
  double decision = 0;
};

/// One round of cross-validation.
struct Fold {
  Subset train, held_out;
};

/// Divides `subset` into folds that keep the classes' shares. If `groups` is not empty it names a
/// group for each example, and a group is never divided. Throws InputError if there are fewer
/// examples or groups than folds.
std::vector<Fold> make_folds(const Targets& targets, std::span<const std::string> groups,
                             const Subset& subset, std::size_t count, std::uint64_t seed);

}  // namespace syntagma
