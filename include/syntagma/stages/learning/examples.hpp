// What a learner sees of a split: the stages "rarity", "similarities" and "examples".
#pragma once

#include "syntagma/learn/pair_kernel.hpp"
#include "syntagma/lexical/text_similarity.hpp"
#include "syntagma/stages/parsing/sentences.hpp"
#include "syntagma/store/export_request.hpp"

namespace syntagma {

/// The stage "similarities": a column for each of `names`, which are text_similarity_names(), and a
/// row for each pair of `split`. Without a corpus, the texts of `training` give the idf.
const Stage& plan_similarities(Planner& planner, const Texts& names, const DataSplit& split,
                               const DataSplit& training);
MatrixD load_similarities(const Artifact& similarities);

/// What a finished stage "similarities" knew of words.
Lexicon load_lexicon(const Artifact& similarities);

/// All of a lexicon but WordNet, which the reader takes from its machine, under the group
/// "lexicon". `shared` are vectors that the file has elsewhere, if any.
void write_lexicon(H5Writer& file, const Lexicon& lexicon, const Space* shared);
Lexicon read_lexicon(const H5Reader& file, std::shared_ptr<const Space> shared);

/// How an example becomes a learner's input.
struct ExampleView {
  PairKernel kernel;
  bool pairs = false;
  bool linear = false;  ///< explicit features; else the kernel with each training example

  /// kernel.similarities without κ.
  Texts text_similarities() const;
  bool reads_kappa_within() const {
    return text_similarities().size() < kernel.similarities.size();
  }
  /// The columns of kernel.similarities, from those of text_similarities() and κ(a,b).
  MatrixD join_similarities(std::size_t examples, const MatrixD& text,
                            std::span<const double> kappa) const;
};

void write_example_view(H5Writer& file, const ExampleView& view);
ExampleView read_example_view(const H5Reader& file);

/// A finished stage "examples". It stores no matrix of its own: rows() combines its parents'.
struct Examples {
  ExampleView view;
  MatrixD similarities;  ///< a row for each example
  MatrixD training_similarities;
  std::vector<Artifact> blocks;  ///< a Gram matrix, or features, for each of needed_sides()
  std::optional<Artifact> kernel, text_similarities;

  explicit Examples(const Artifact& artifact);
  /// The learner's input, a row for each example.
  Matrix rows() const;
};

/// The examples of `split` as [learner] and [kernel] describe them, for a learner trained on
/// `training`. Throws InputError if the settings do not fit the examples.
const Stage& plan_examples(Planner& planner, const DataSplit& split, const DataSplit& training,
                           bool regression);

/// Pairs with their `learner.similarities` alone, by default κ.
const Stage& plan_untrained_examples(Planner& planner, const DataSplit& split);

/// Writes rows() as "libsvm" (with the targets; a kernel as precomputed) or "hdf5" (/examples).
void export_examples(const Artifact& artifact, const ExportRequest& request);

}  // namespace syntagma
