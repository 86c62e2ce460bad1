#include "syntagma/vectors/contexts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "vectors/row_accumulator.hpp"

namespace syntagma {

ContextIndexer::ContextIndexer(std::span<const std::uint32_t> column_of, std::size_t columns,
                               std::span<const std::uint32_t> own_column, std::size_t window)
    : column_of_(column_of), own_column_(own_column), window_(window), before_{0} {
  result_.marginals.rows.resize(own_column.size());
  result_.marginals.columns.resize(columns);
}

void ContextIndexer::add_sentence(std::span<const WordId> sentence) {
  add_marginals();
  std::vector<std::uint32_t>& contexts = result_.index.contexts;
  auto size = static_cast<std::uint32_t>(contexts.size());
  contexts.resize(size + sentence.size());
  before_.resize(sentence.size() + 1);
  for (std::size_t i = 0; i < sentence.size(); ++i) {
    before_[i] = size;
    contexts[size] = sentence[i] < column_of_.size() ? column_of_[sentence[i]] : kUnused;
    size += static_cast<std::uint32_t>(contexts[size] != kUnused);
  }
  before_.back() = size;
  contexts.resize(size);
}

void ContextIndexer::add_occurrence(std::uint32_t row, std::size_t position) {
  const std::size_t length = before_.size() - 1, reach = window_ == 0 ? length : window_;
  occurrences_.push_back({row, before_[position - std::min(position, reach)],
                          before_[std::min(position + reach + 1, length)]});
}

void ContextIndexer::add_words(const Sentences& sentences, std::span<const std::uint32_t> row_of) {
  for (std::size_t s = 0; s < sentences.size(); ++s) {
    const std::span<const WordId> words = sentences[s];
    bool added = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] >= row_of.size() || row_of[words[i]] == kUnused) continue;
      if (!std::exchange(added, true)) add_sentence(words);
      add_occurrence(row_of[words[i]], i);
    }
  }
}

// For the current sentence. Weighting needs the sums before any block of rows is counted.
void ContextIndexer::add_marginals() {
  Marginals& sums = result_.marginals;
  const std::uint32_t* contexts = result_.index.contexts.data();
  const std::uint32_t first = before_.front();
  coverage_.assign(before_.back() - first + 1, 0);
  for (; summed_ < occurrences_.size(); ++summed_) {
    const auto [row, begin, end] = occurrences_[summed_];
    ++coverage_[begin - first];
    --coverage_[end - first];
    sums.rows[row] += end - begin;
    const std::uint32_t own = own_column_[row];
    if (own == kUnused) continue;
    std::uint32_t itself = 0;
    for (std::uint32_t i = begin; i < end; ++i) itself += contexts[i] == own ? 1 : 0;
    sums.rows[row] -= itself;
    sums.columns[own] -= itself;
  }
  std::int64_t open = 0;
  for (std::uint32_t i = first; i < before_.back(); ++i) {
    open += coverage_[i - first];
    sums.columns[contexts[i]] += static_cast<std::uint64_t>(open);
  }
}

ContextIndexer::Result ContextIndexer::finish() && {
  add_marginals();
  ContextIndex& index = result_.index;
  index.starts.assign(own_column_.size() + 1, 0);
  for (const Occurrence& occurrence : occurrences_) ++index.starts[occurrence.row + 1];
  std::partial_sum(index.starts.begin(), index.starts.end(), index.starts.begin());
  std::vector<std::uint32_t> next = index.starts;
  index.ranges.resize(2 * occurrences_.size());
  for (const auto& [row, begin, end] : occurrences_) {
    const std::size_t place = next[row]++;
    index.ranges[2 * place] = begin;
    index.ranges[2 * place + 1] = end;
  }
  return std::move(result_);
}

SparseCounts add_counts(const SparseCounts& counts, std::span<const ContextIndex> indexes,
                        std::span<const std::uint32_t> own_column, std::size_t columns) {
  SparseCounts sums;
  // Untouched pages cost nothing, whereas growing would copy.
  const std::size_t room = std::min<std::size_t>(own_column.size() * columns, 1 << 24);
  sums.columns.reserve(room);
  sums.values.reserve(room);
  RowAccumulator accumulator(columns);
  for (std::size_t row = 0; row < own_column.size(); ++row) {
    if (counts.rows() > 0) accumulator.add(counts, row);
    accumulator.add(indexes, row);
    accumulator.move_to(sums, own_column[row]);
  }
  return sums;
}

}  // namespace syntagma
