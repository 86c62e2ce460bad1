// The named terms of a kernel between examples, each with its own settings.
#pragma once

#include "syntagma/learn/features.hpp"
#include "syntagma/learn/pair_kernel.hpp"
#include "syntagma/lexical/text_similarity.hpp"
#include "syntagma/models/kernel_model.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/views.hpp"

namespace syntagma {

/// Which texts of the pairs (a₁,b₁) and (a₂,b₂) a term of trees compares.
enum class Compare {
  aligned,  ///< κ(a₁,a₂) + κ(b₁,b₂)
  a,        ///< κ(a₁,a₂); also for single texts
  b,
  product,  ///< κ(a₁,a₂) κ(b₁,b₂)
  cross,    ///< that plus κ(a₁,b₂) κ(b₁,a₂)
};

enum class FeatureSource {
  own,         ///< the examples bring it
  kernel,      ///< κ(a,b)
  similarity,  ///< one of text_similarity_names()
  vectors,     ///< one of vector_feature_names()
};

struct NamedFeature {
  std::string name;
  FeatureSource source = FeatureSource::own;
};

/// A term compares features if it names any, and else trees.
struct SumTerm {
  std::string name;
  double weight = 1;
  TreeSettings tree_settings;
  TreeView view = TreeView::whole;
  Compare compare = Compare::a;
  std::vector<NamedFeature> features;
  FeatureKernelSettings form;

  /// Its part of the sum. The matrix of a term of features stands as its one comparison.
  ExampleKernel products() const;
  std::vector<std::string> features_from(FeatureSource source) const;
};

/// What a trained model holds for a term. A member is empty unless the term reads it.
struct FittedTerm {
  std::shared_ptr<const Space> words;
  std::optional<KernelModel> kernel;
  std::optional<Lexicon> lexicon;
  FeatureScaler scaler;
  std::vector<Tree> support_a, support_b;  ///< as the term views them
  FeatureRows support_features;            ///< scaled

  /// Gives the kernel and the lexicon these words too.
  void set_words(std::shared_ptr<const Space> space);
};

/// Unit sums of word vectors: those of the texts "a" and "b"; and for relations those of "e1" and
/// "e2", of the words "between" them, and of those on the "path" between their heads.
std::vector<std::string> vector_feature_names();
bool is_relation_feature(std::string_view name);

/// A row for each example. `trees` are whole, and as a, b, a, b for `pairs`.
MatrixD vector_feature(std::string_view name, Trees trees, bool pairs,
                       std::span<const MarkedText> texts, const Space& words);

}  // namespace syntagma
