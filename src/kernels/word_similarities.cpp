#include "kernels/word_similarities.hpp"

#include <algorithm>
#include <utility>

#include "kernels/products.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/row_selection.hpp"

namespace syntagma {
namespace {

/// Far more than a block of ordinary trees has.
constexpr std::size_t kMostSimilarities = std::size_t{1} << 26;
constexpr std::size_t kStripRows = 64;

/// The distinct words of a posting list's nodes, with each node's place among them.
class DistinctWords {
 public:
  void assign(const MatchTrees::Node* nodes, std::span<const std::uint32_t> items) {
    sorted_.clear();
    for (std::uint32_t k = 0; k < items.size(); ++k) sorted_.emplace_back(nodes[items[k]].word, k);
    std::ranges::sort(sorted_);
    words.clear();
    places.resize(items.size());
    for (const auto& [word, k] : sorted_) {
      if (words.empty() || words.back() != word) words.push_back(word);
      places[k] = static_cast<std::uint32_t>(words.size() - 1);
    }
  }

  std::vector<std::uint32_t> words, places;

 private:
  std::vector<std::pair<std::uint32_t, std::uint32_t>> sorted_;
};

}  // namespace

WordSimilarities::WordSimilarities(const MatchTrees& rows, std::size_t first, std::size_t last,
                                   const MatchTrees& columns, const ColumnIndex& index,
                                   const WordTable& words)
    : words_(words),
      first_node_(rows.starts[first]),
      offsets_(rows.starts[last] - first_node_),
      places_(index.tree.size()) {
  const Postings row_nodes(rows.of_trees(rows.symbols, first, last));
  DistinctWords left, right;
  for (std::size_t at = 0; at < row_nodes.items().size();) {
    const std::uint32_t node = first_node_ + row_nodes.items()[at];
    const auto items =
        std::span(row_nodes.items()).subspan(at, row_nodes.find(rows.symbols[node]).size);
    at += items.size();
    const Postings::List matches = index.nodes.find(rows.symbols[node]);
    if (matches.size == 0 || rows.nodes[node].word == MatchTrees::kNone) continue;

    left.assign(rows.nodes.data() + first_node_, items);
    right.assign(columns.nodes.data() + index.first_node,
                 std::span(index.nodes.items()).subspan(matches.begin, matches.size));
    const std::size_t offset = values_.size(), width = right.words.size();
    std::ranges::copy(right.places, places_.begin() + matches.begin);
    if (offset + left.words.size() * width > kMostSimilarities) {
      strip_of_.resize(offsets_.size(), MatchTrees::kNone);
      Strips strips{.column_vectors = gather_rows(words.view(), right.words)};
      for (std::size_t k = 0; k < items.size(); ++k) {
        strip_of_[items[k]] = static_cast<std::uint32_t>(strips_.size());
        offsets_[items[k]] = k;
        strips.row_words.push_back(left.words[left.places[k]]);
      }
      strips_.push_back(std::move(strips));
      continue;
    }
    values_.resize(offset + left.words.size() * width);
    products_of_rows({values_.data() + offset, left.words.size(), width, width}, words.view(),
                     left.words, right.words);
    for (std::size_t k = 0; k < items.size(); ++k) {
      offsets_[items[k]] = offset + left.places[k] * width;
    }
  }
}

const float* WordSimilarities::from_strip(std::uint32_t node) const {
  const Strips& strips = strips_[strip_of_[node - first_node_]];
  const std::size_t row = offsets_[node - first_node_], first = row - row % kStripRows;
  if (std::exchange(strips.first_held, first) != first) {
    const auto rest = std::span(strips.row_words).subspan(first);
    strips.held =
        multiply(gather_rows(words_.view(), rest.first(std::min(kStripRows, rest.size()))),
                 strips.column_vectors, Transpose::right);
  }
  return strips.held.row(row - first).data();
}

}  // namespace syntagma
