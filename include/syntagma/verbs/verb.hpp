// A transitive verb: what it is trained on, and what is kept of it. Throughout this layer a verb
// has M triples, nouns have N dimensions, triples have S, and a batch has B phrases.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// A verb's triples in the corpus.
struct VerbExamples {
  std::vector<std::uint32_t> subjects, objects;  ///< M rows of the word vectors
  std::vector<float> weights;                    ///< M, positive, with mean 1
  Matrix targets;  ///< of the first examples, usually all: M × S; empty for models that fit none
};

/// A trained verb is a few named arrays; models.hpp says which. The word vectors are not copied:
/// a model that needs its triples' nouns keeps their rows.
struct Verb {
  std::vector<std::uint32_t> subjects, objects;
  std::map<std::string, Matrix> arrays;
};

enum class Solver { fast, adadelta };

struct FitSettings {
  Solver solver = Solver::fast;
  std::size_t rank = 20;   ///< of a CP tensor
  double penalty = 0;      ///< `fast`: the ridge penalty, relative to the data; 0 chooses it
  std::uint64_t seed = 1;  ///< should differ between verbs

  // ADADELTA, with the values of Fried, Polajnar and Clark.
  std::size_t batch = 100;
  std::size_t epochs = 500;  ///< at most, for each matrix
  float rho = 0.95F, epsilon = 1e-6F;

  /// The square of a constant that is appended to each noun; 0 for none.
  double linear_terms = 0;
};

/// The least-squares problem V(s_i, o_i) ≈ t_i.
struct Regression {
  Matrix subjects, objects, targets;  ///< M × N, M × N, M × S

  std::size_t size() const { return targets.rows(); }
  Regression select(std::span<const std::uint32_t> rows) const;
};

/// A tensor is linear in its subject, so scaling s_i and t_i by √w_i weighs that triple's loss and
/// the solvers need not know of weights. A `constant` other than 0 is first appended to each noun.
Regression weighted_regression(const VerbExamples& examples, MatrixView<const float> words,
                               float constant = 0);

/// Nine tenths of a problem to fit, and a tenth on which to stop. A lone triple is in both.
struct TenthSplit {
  Regression fit, check;
};
TenthSplit split_tenth(const Regression& problem, std::uint64_t seed);

/// Equation 4 of the paper: the mean over rows of the squared distance.
double mean_squared_residual(const Matrix& predicted, const Matrix& targets);

}  // namespace syntagma
