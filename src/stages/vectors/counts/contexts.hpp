// The stages that count the contexts of a matrix's rows, and the blocks of rows that are summed
// from them. Weighting and dimensions come later, so a sweep over those counts once.
#pragma once

#include "syntagma/stages/corpus/corpus.hpp"
#include "syntagma/stages/vectors/vectors.hpp"
#include "syntagma/vectors/contexts.hpp"
#include "syntagma/vectors/word_choice.hpp"

namespace syntagma {

/// Each task counts one stretch of the corpus; the result has the sums of the whole matrix.
class ContextStage : public Stage {
 public:
  /// A `window` of 0 is the whole sentence.
  ContextStage(Planner& planner, const Stage& corpus, std::size_t window);

  const Stage& corpus() const { return corpus_; }
  std::size_t most_columns() const { return columns_.limit; }
  std::size_t window() const { return window_; }
  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  void finish(H5Writer& result) const override;

 protected:
  /// What all the tasks share.
  struct Layout {
    std::vector<WordId> row_words;
    std::vector<std::uint32_t> row_of, column_of, own_column;
    std::size_t columns = 0;
  };

  virtual std::vector<WordId> row_words(const Vocabulary& vocabulary) const = 0;
  virtual void add_partition(ContextIndexer& indexer, const Layout& layout,
                             std::size_t partition) const {
    indexer.add_words(load_sentences(corpus_.artifact(), partition), layout.row_of);
  }
  /// For so many rows, which cover this share of the corpus's tokens.
  Estimate estimate_for(double rows, double share) const;

 private:
  std::shared_ptr<const Layout> layout() const;

  const Stage& corpus_;
  std::size_t window_;
  WordChoice columns_;
  bool english_, own_stopwords_;
  const Sources& stopword_files_;
};

/// The letters of coarse tags that a key has. Throws InputError for any other.
std::string checked_tags(Planner& planner, const Key<std::string>& key);

/// The frequent words. `context` stands in for `vectors.context`, unless it is empty.
const ContextStage& plan_word_contexts(Planner& planner, const std::string& context);
/// The wanted words of the same corpus that are not rows of `frequent`, with the same columns.
const Stage& plan_rare_word_contexts(Planner& planner, const ContextStage& frequent,
                                     const WantedWords& wanted);
const ContextStage& plan_triple_contexts(Planner& planner, const Stage& triples);
const Stage& plan_pair_contexts(Planner& planner, const Stage& pairs, std::size_t window);

/// The word of each row; of a triple, the verb.
std::vector<WordId> load_row_words(const Artifact& contexts);
std::vector<std::uint64_t> load_column_sums(const Artifact& contexts);

/// The first row of each slice of a part, and the end. The first rows are mostly the fullest, so
/// their slices are the shortest.
std::vector<std::size_t> row_slices(std::size_t rows);

/// About how many row_block_tasks() a stage of this estimate will give.
double expected_row_blocks(const Estimate& contexts);

/// Tasks with args = {first slice, end slice}, each of bounded work and memory.
std::vector<Task> row_block_tasks(const Artifact& contexts);
SparseCounts count_rows(const Artifact& contexts, const Task& block);

}  // namespace syntagma
