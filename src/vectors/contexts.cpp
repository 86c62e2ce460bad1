#include "syntagma/vectors/contexts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/pages.hpp"
#include "vectors/row_accumulator.hpp"

namespace syntagma {
namespace {

/// The table's entry for a word, which may lie past its end. There is no branch to mispredict.
std::uint32_t place_of_word(std::span<const std::uint32_t> table, WordId word) {
  if (table.empty()) return kUnused;
  const std::uint32_t beyond = word >= table.size() ? 1 : 0;
  return table[std::min<std::size_t>(word, table.size() - 1)] | -beyond;
}

/// Untouched pages cost nothing, whereas growing would copy.
void make_room(std::vector<std::uint32_t>& values, std::size_t more) {
  if (values.size() + more > values.capacity()) values.reserve(2 * values.size() + more);
}

}  // namespace

ContextIndexer::ContextIndexer(std::span<const std::uint32_t> column_of, std::size_t columns,
                               std::span<const std::uint32_t> own_column, std::size_t window)
    : column_of_(column_of),
      own_column_(own_column),
      window_(window),
      times_(columns + 1),
      before_{0} {
  result_.index.starts.resize(own_column.size() + 1);
  result_.marginals.rows.resize(own_column.size());
  result_.marginals.columns.resize(columns + 1);  // the last is for rows that have no column
}

void ContextIndexer::add_sentence(std::span<const WordId> sentence) {
  add_marginals();
  std::vector<std::uint32_t>& contexts = result_.index.contexts;
  auto size = static_cast<std::uint32_t>(contexts.size());
  contexts.resize(size + sentence.size());
  before_.resize(sentence.size() + 1);
  for (std::size_t i = 0; i < sentence.size(); ++i) {
    before_[i] = size;
    const std::uint32_t column = place_of_word(column_of_, sentence[i]);
    contexts[size] = column;
    size += static_cast<std::uint32_t>(column != kUnused);
  }
  before_.back() = size;
  contexts.resize(size);
}

void ContextIndexer::add_run(std::size_t position, std::uint32_t occurrences) {
  const std::size_t length = before_.size() - 1, reach = window_ == 0 ? length : window_;
  runs_.push_back({before_[position - std::min(position, reach)],
                   before_[std::min(position + reach + 1, length)], occurrences});
}

void ContextIndexer::add_occurrence(std::uint32_t row, std::size_t position) {
  rows_.push_back(row);
  add_run(position, 1);
}

void ContextIndexer::add_words(const Sentences& sentences, std::span<const std::uint32_t> row_of) {
  make_room(rows_, sentences.tokens.size());
  make_room(result_.index.contexts, sentences.tokens.size());
  std::vector<std::uint32_t> rows, positions;
  for (std::size_t s = 0; s < sentences.size(); ++s) {
    const std::span<const WordId> words = sentences[s];
    rows.resize(std::max(rows.size(), words.size()));
    positions.resize(rows.size());
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < words.size(); ++i) {
      const std::uint32_t row = place_of_word(row_of, words[i]);
      rows[count] = row;
      positions[count] = i;
      count += static_cast<std::uint32_t>(row != kUnused);
    }
    if (count == 0) continue;
    add_sentence(words);
    rows_.insert(rows_.end(), rows.begin(), rows.begin() + count);
    if (window_ == 0) add_run(0, count);
    for (std::uint32_t k = 0; window_ > 0 && k < count; ++k) add_run(positions[k], 1);
  }
}

// A row does not count its own column.
void ContextIndexer::add_row_sums(const Run& run, const std::uint32_t* rows) {
  Marginals& sums = result_.marginals;
  const auto contexts = std::span(result_.index.contexts).subspan(run.begin, run.end - run.begin);
  const auto none = static_cast<std::uint32_t>(times_.size() - 1);
  const bool tallied = run.occurrences > 1;
  if (tallied) {
    for (const std::uint32_t column : contexts) ++times_[column];
  }
  for (const std::uint32_t row : std::span(rows, run.occurrences)) {
    const std::uint32_t own = std::min(own_column_[row], none);
    std::uint32_t itself = times_[own];
    if (!tallied) {
      for (const std::uint32_t column : contexts) itself += column == own ? 1 : 0;
    }
    sums.rows[row] += contexts.size() - itself;
    sums.columns[own] -= itself;
    ++result_.index.starts[row + 1];
  }
  if (tallied) {
    for (const std::uint32_t column : contexts) times_[column] = 0;
  }
}

// For the current sentence. Weighting needs the sums before any block of rows is counted.
void ContextIndexer::add_marginals() {
  const std::uint32_t first = before_.front();
  coverage_.assign(before_.back() - first + 1, 0);
  for (; summed_runs_ < runs_.size(); ++summed_runs_) {
    const Run run = runs_[summed_runs_];
    coverage_[run.begin - first] += static_cast<std::int32_t>(run.occurrences);
    coverage_[run.end - first] -= static_cast<std::int32_t>(run.occurrences);
    add_row_sums(run, rows_.data() + summed_rows_);
    summed_rows_ += run.occurrences;
  }
  const std::uint32_t* contexts = result_.index.contexts.data();
  std::int64_t open = 0;
  for (std::uint32_t i = first, end = before_.back(); i < end; ++i) {
    open += coverage_[i - first];
    result_.marginals.columns[contexts[i]] += static_cast<std::uint64_t>(open);
  }
}

ContextIndexer::Result ContextIndexer::finish() && {
  constexpr std::size_t kAhead = 16;
  add_marginals();
  result_.marginals.columns.pop_back();
  ContextIndex& index = result_.index;
  std::partial_sum(index.starts.begin(), index.starts.end(), index.starts.begin());
  std::vector<std::uint32_t> next = index.starts;
  lengthen(index.ranges, 2 * rows_.size());
  std::uint32_t* const ranges = index.ranges.data();
  std::size_t at = 0;
  for (const auto [begin, end, occurrences] : runs_) {
    for (const std::size_t stop = at + occurrences; at < stop; ++at) {
      __builtin_prefetch(
          ranges + std::size_t{2} * next[rows_[std::min(at + kAhead, rows_.size() - 1)]], 1);
      const std::size_t place = next[rows_[at]]++;
      ranges[2 * place] = begin;
      ranges[2 * place + 1] = end;
    }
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
