// The terms of the kernel between examples: [term.NAME] sections, and those that the data implies.
#pragma once

#include "syntagma/stages/learning/examples.hpp"

namespace syntagma {

/// A set of examples, and the training set that it is compared with.
struct ComparedSets {
  const DataSplit &split, &training;
  bool trained = true;  ///< else `training` is `split` itself, and no learner is trained

  bool is_training_set() const { return trained && split.digest() == training.digest(); }
  /// The space of the training set's words alone, so that no other set is in the key of what is
  /// trained. Null for any other set.
  const Stage* own_words(Planner& planner) const;
};

/// The kernel of [kernel], on a view of both sets' trees.
struct TreeComparer {
  const Stage &rows, &columns;
  const Stage* kernel = nullptr;
  bool reads_vectors = false;
  std::size_t texts_per_example;

  TreeComparer(Planner& planner, const ComparedSets& sets, TreeView view);
  /// κ(a,b) of each pair.
  const Stage& plan_within(Planner& planner) const;
  /// A Gram matrix for each comparison; features if `linear`.
  std::vector<const Stage*> plan_blocks(Planner& planner, const ExampleKernel& products,
                                        bool linear) const;
};

/// `kernel.view`, or the one that suits the data. Throws InputError if it does not.
TreeView plan_view_setting(Planner& planner, const Dataset& data, const TaskKind& task);

struct PlannedTerm {
  SumTerm term;
  std::vector<const Stage*> blocks;
  // Null unless the term reads them.
  const Stage *trees = nullptr, *kernel = nullptr, *similarities = nullptr, *words = nullptr;
  const Stage* features = nullptr;
  bool reads_vectors = false;
  double width = 0;  ///< of its explicit features

  /// Names its stages, for load_term_parents().
  void write(H5Writer& group) const;
  /// Of a training set's finished term. `support` is null for a linear machine.
  FittedTerm fitted(const Subset* support, bool pairs) const;
};

/// Adds the kernel, the lexicon and the words, which a learner's artifact leaves to its parents.
void load_term_parents(const Artifact& examples, std::size_t term, FittedTerm& fitted);

/// The names of the job's [term.NAME] sections, sorted.
Texts term_names(const Job& job);

/// Without those whose weight is 0. Throws InputError if one does not fit the examples.
std::vector<PlannedTerm> plan_terms(Planner& planner, const ComparedSets& sets,
                                    const TaskKind& task, bool linear);

/// Fills in a term of features, whose `term` is set, with its stages "term-features" and
/// "feature-gram".
void plan_feature_term(Planner& planner, const ComparedSets& sets, Scaling scaling, bool linear,
                       PlannedTerm& planned);

}  // namespace syntagma
