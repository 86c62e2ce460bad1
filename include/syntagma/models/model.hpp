// A trained learner with all that it needs to predict new texts.
#pragma once

#include "syntagma/kernels/fragments.hpp"
#include "syntagma/learn/learners.hpp"
#include "syntagma/lexical/text_similarity.hpp"
#include "syntagma/models/examples.hpp"
#include "syntagma/models/terms.hpp"

namespace syntagma {

/// How an example becomes a learner's input.
struct ExampleView {
  PairKernel kernel;
  bool pairs = false;
  bool linear = false;  ///< explicit features; else the kernel with each training example
  TreeView tree_view = TreeView::whole;  ///< what κ of `kernel` sees
  std::vector<SumTerm> terms;            ///< added to `kernel`

  /// The whole sum. Its comparisons are those of `kernel`, and then those of each term.
  ExampleKernel sum() const;
  bool reads_entities() const;
  /// kernel.similarities without κ.
  std::vector<std::string> text_similarities() const;
  bool reads_kappa_within() const {
    return text_similarities().size() < kernel.similarities.size();
  }
  /// The columns of kernel.similarities, from those of text_similarities() and κ(a,b).
  MatrixD join_similarities(std::size_t examples, const MatrixD& text,
                            std::span<const double> kappa) const;
};

/// Examples for a model to predict.
struct NewExamples {
  std::size_t count = 0;
  /// Their whole trees, as a, b, a, b for pairs, made with the settings that a term asks for. They
  /// must stay until the prediction ends.
  std::function<Trees(const TreeSettings&)> trees;
  std::vector<MarkedText> entities;  ///< empty unless the model reads them
  std::vector<FeatureSet> features;  ///< at least Model::own_features()
};

struct Model {
  ExampleView view;
  std::vector<std::string> classes;  ///< empty for regression
  Machine machine;
  /// Of the support vectors, in their order; none for a linear machine.
  std::vector<Tree> support_a, support_b;
  MatrixD support_similarities;
  TreeSettings tree_settings;
  /// The installed parser that made the training trees, if one did. A command is never stored, so
  /// that a model from a stranger runs nothing.
  std::string parser_name, parser_model;
  // A learner's artifact leaves these two to its parents.
  std::optional<KernelModel> kernel;
  std::optional<Lexicon> lexicon;
  std::vector<FittedTerm> terms;  ///< one for each of view.terms
  std::string task;               ///< empty in a model of release 0.1

  /// Throws InputError if they lack entities or features that it reads.
  std::vector<Prediction> predict(const NewExamples& examples) const;
  /// The same for a model that reads nothing but trees of one kind. `b` is empty unless the model
  /// is of pairs.
  std::vector<Prediction> predict(Trees a, Trees b) const;

  /// The names of the features that examples must bring.
  std::vector<std::string> own_features() const;

  /// The word vectors that it reads; null if it reads none.
  const Space* words() const;

  /// Whether its decisions are sums over the fragments of each text.
  bool can_explain() const;
  /// The `count` fragments of one text of an example that weigh most for or against its prediction.
  std::vector<Fragment> explain(const Prediction& prediction, Side side, const Tree& text,
                                std::size_t count) const;
};

/// The keys of a text's content words whose vector is missing or zero. A text with any is not
/// covered.
std::vector<std::string> words_without_vector(const Tree& text, const Space& words);

}  // namespace syntagma
