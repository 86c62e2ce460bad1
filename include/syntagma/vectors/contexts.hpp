// Counting co-occurrences. A stretch of corpus is first indexed by row, which is far smaller than
// its counts; any block of rows can then be counted from the indexes, on any rank.
#pragma once

#include "syntagma/corpus/sentences.hpp"
#include "syntagma/vectors/sparse.hpp"

namespace syntagma {

/// Stands for a word that is not a row, or not a column.
constexpr std::uint32_t kUnused = UINT32_MAX;

/// Where some rows occur in a stretch of corpus.
struct ContextIndex {
  std::vector<std::uint32_t> contexts;  ///< the columns of its context words, in order
  /// Two numbers for each occurrence, a row's together: the range of `contexts` around it.
  std::vector<std::uint32_t> ranges;
  std::vector<std::uint32_t> starts{0};  ///< row r has occurrences starts[r] .. starts[r + 1]
};

/// Sums of a count matrix.
struct Marginals {
  std::vector<std::uint64_t> rows, columns;
};

class ContextIndexer {
 public:
  /// `column_of` is by word id, and may stop short of the rare words. A row never counts its
  /// `own_column` (a word's own, or a triple's verb). A `window` of 0 is the whole sentence, and
  /// any other is so many tokens on each side. The spans must outlive the indexer.
  ContextIndexer(std::span<const std::uint32_t> column_of, std::size_t columns,
                 std::span<const std::uint32_t> own_column, std::size_t window);

  /// Makes this the current sentence.
  void add_sentence(std::span<const WordId> sentence);
  /// Records that `row` occurs at a position of the current sentence.
  void add_occurrence(std::uint32_t row, std::size_t position);
  /// Adds each sentence, and each word in it that `row_of` (like `column_of`) gives a row.
  void add_words(const Sentences& sentences, std::span<const std::uint32_t> row_of);

  struct Result {
    ContextIndex index;
    Marginals marginals;
  };
  Result finish() &&;

 private:
  /// Occurrences in a row that have one range of contexts, as all of a sentence's may.
  struct Run {
    std::uint32_t begin, end, occurrences;
  };
  void add_run(std::size_t position, std::uint32_t occurrences);
  void add_marginals();
  void add_row_sums(const Run& run, const std::uint32_t* rows);

  std::span<const std::uint32_t> column_of_, own_column_;
  std::size_t window_;
  Result result_;
  std::vector<Run> runs_;
  std::vector<std::uint32_t> rows_;                ///< by occurrence
  std::size_t summed_runs_ = 0, summed_rows_ = 0;  ///< those already in the marginals
  std::vector<std::uint32_t> times_;               ///< by column, and one more: zero between calls
  std::vector<std::uint32_t> before_;              ///< by position: the contexts before it
  std::vector<std::int32_t> coverage_;  ///< by context of the sentence: ranges opened less closed
};

/// `counts` plus those in `indexes`. All have the rows of `own_column`, but `counts` may have none.
SparseCounts add_counts(const SparseCounts& counts, std::span<const ContextIndex> indexes,
                        std::span<const std::uint32_t> own_column, std::size_t columns);

}  // namespace syntagma
