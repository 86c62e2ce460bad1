// Paragraph vectors: skip-gram (Mikolov et al. 2013) and distributed bag of words (Le and Mikolov
// 2014), trained together against one output layer. A paragraph here is a triple, and its text is
// every sentence that it occurs in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "syntagma/core/matrix.hpp"
#include "syntagma/core/random.hpp"

namespace syntagma {

struct PvOptions {
  std::size_t dimensions = 100;
  std::size_t window = 5;    ///< the most words on each side; each word draws its own reach
  double sample = 1e-3;      ///< word2vec's threshold for thinning frequent words; 0 keeps all
  bool hierarchical = true;  ///< hierarchical softmax
  std::size_t negative = 0;  ///< noise words for each prediction; 0 for no negative sampling
};

/// What training changes: one row for each word, then each paragraph, then each output (the inner
/// nodes of the Huffman tree, then the words again for negative sampling).
class PvWeights {
 public:
  /// All zero and untouched.
  PvWeights(std::size_t rows, std::size_t dimensions);

  /// Rows are aligned, and padded with zeros, to whole vector registers.
  MatrixView<float> matrix() { return matrix_; }
  MatrixView<const float> matrix() const { return matrix_; }

  /// 1 for each row that training has moved.
  std::span<std::uint8_t> touched() { return touched_; }
  std::span<const std::uint8_t> touched() const { return touched_; }

 private:
  std::unique_ptr<float, void (*)(void*)> storage_;
  MatrixView<float> matrix_;
  std::vector<std::uint8_t> touched_;
};

/// A paragraph's place in a text.
struct ParagraphUse {
  std::size_t omitted = 0;  ///< index in PvText::words of its verb, the one word it never predicts
  std::uint32_t paragraph = 0;
};

/// Whole sentences, of any length.
struct PvText {
  static constexpr std::uint32_t kNoRow = UINT32_MAX;

  std::vector<std::uint32_t> words;  ///< the row of each token, or kNoRow to pass over it
  std::vector<std::size_t> ends;     ///< where each sentence ends in `words`
  std::vector<ParagraphUse> uses;    ///< in ascending order of `omitted`
};

/// A word near another.
struct Neighbour {
  std::uint32_t word = 0;
  std::uint32_t distance = 1;  ///< counting only words that have a row
};

/// The learning rate at the start and at the end of a text; it falls linearly between them.
struct RateSpan {
  double first = 0, last = 0;
};

class PvTrainer {
 public:
  /// counts[w] is the frequency of word w. Throws std::logic_error with fewer than two words or
  /// with no objective.
  PvTrainer(std::span<const std::uint64_t> counts, std::size_t paragraphs,
            const PvOptions& options);
  ~PvTrainer();

  /// The number of rows in its weights.
  std::size_t rows() const;

  /// Small uniform numbers for the words, as in word2vec, and zero for the rest.
  PvWeights initial_weights(std::uint64_t seed) const;

  /// One pass of stochastic gradient descent. Each word is predicted by the words in its window and
  /// by the paragraphs of its sentence.
  void train(PvWeights& weights, const PvText& text, RateSpan rate, Random& random) const;

  /// A vector for a word that training left out, fitted as training would have fitted it but
  /// against fixed outputs. `neighbours` are the words around its occurrences.
  std::vector<float> infer(MatrixView<const float> weights, std::span<const Neighbour> neighbours,
                           std::size_t epochs, RateSpan rate, Random& random) const;

 private:
  struct Tables;
  class Pass;
  std::unique_ptr<const Tables> tables_;
};

}  // namespace syntagma
