// What a learner sees of a split: the stages "rarity", "similarities" and "examples".
#pragma once

#include "syntagma/learn/task_scores.hpp"
#include "syntagma/model_files/models.hpp"
#include "syntagma/stages/parsing/sentences.hpp"
#include "syntagma/store/export_request.hpp"

namespace syntagma {

extern const Key<std::string> kLearnerMethod;

/// The stage "similarities": a column for each of `names`, which are text_similarity_names(), and a
/// row for each pair of `split`. Without a corpus, the texts of `training` give the idf. `words`
/// is the space that they read, if not that of plan_benchmark_words().
const Stage& plan_similarities(Planner& planner, const Texts& names, const DataSplit& split,
                               const DataSplit& training, const Stage* words = nullptr);
bool similarities_read_vectors(Planner& planner, const Texts& names);
MatrixD load_similarities(const Artifact& similarities);

/// What a finished stage "similarities" knew of words.
Lexicon load_lexicon(const Artifact& similarities);

/// A finished stage "examples". It stores no matrix of its own: rows() combines its parents'.
struct Examples {
  ExampleView view;
  MatrixD similarities;  ///< a row for each example
  MatrixD training_similarities;
  std::vector<Artifact> blocks;  ///< a Gram matrix, or features, for each comparison of the terms
  std::optional<Artifact> kernel, text_similarities;

  explicit Examples(const Artifact& artifact);
  /// The learner's input, a row for each example.
  Matrix rows() const { return rows(0, similarities.rows()); }
  Matrix rows(std::size_t first, std::size_t count) const;
};

/// The examples of `split` as [learner] and [kernel] describe them, for a learner trained on
/// `training`. Throws InputError if the settings do not fit the examples.
const Stage& plan_examples(Planner& planner, const DataSplit& split, const DataSplit& training,
                           const TaskKind& task);

/// Pairs with their `learner.similarities` alone, by default κ.
const Stage& plan_untrained_examples(Planner& planner, const DataSplit& split);

/// What a model keeps of the named terms of a training set's finished stage "examples", without
/// their kernels and lexicons. `support` is null for a linear machine.
std::vector<FittedTerm> fitted_terms(const Stage& examples, const Subset* support, bool pairs);

/// Whether a stage "examples" reads word vectors.
bool examples_read_vectors(const Stage& examples);
/// The tree source that its kernel reads; null if it has no kernel.
const Stage* compared_trees(const Stage& examples);

/// Writes rows() as "libsvm" (with the targets; a kernel as precomputed) or "hdf5" (/examples).
void export_examples(const Artifact& artifact, const ExportRequest& request);

}  // namespace syntagma
