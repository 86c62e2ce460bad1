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
/// Row words in one product: enough for BLAS's full rate, few enough to follow a diagonal.
constexpr std::size_t kBandWords = 256;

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

/// Copies the vectors of `chosen` to `buffer`, whose memory serves again and again.
MatrixView<const float> gathered(const WordTable& words, std::span<const std::uint32_t> chosen,
                                 std::vector<float>& buffer) {
  buffer.clear();
  buffer.reserve(chosen.size() * words.width());
  for (const std::uint32_t word : chosen)
    buffer.insert(buffer.end(), words.row(word).begin(), words.row(word).end());
  return {buffer.data(), chosen.size(), words.width(), words.width()};
}

}  // namespace

WordSimilarities::WordSimilarities(const MatchTrees& rows, std::size_t first, std::size_t last,
                                   const MatchTrees& columns, const ColumnNodes& index,
                                   const WordTable& words)
    : words_(words),
      first_node_(rows.starts[first]),
      rows_(rows.starts[last] - first_node_),
      places_(index.nodes.items().size()) {
  const Postings row_nodes(rows.of_trees(rows.symbols, first, last));
  DistinctWords left, right;
  std::vector<const float*> word_rows;
  std::vector<float> band_vectors, column_vectors;
  std::size_t held = 0;
  for (std::size_t at = 0; at < row_nodes.items().size();) {
    const std::uint32_t node = first_node_ + row_nodes.items()[at];
    const auto items =
        std::span(row_nodes.items()).subspan(at, row_nodes.find(rows.symbols[node]).size);
    at += items.size();
    const Postings::List matches = index.nodes.find(rows.symbols[node]);
    if (matches.size == 0 || rows.nodes[node].word == MatchTrees::kNone) continue;

    left.assign(rows.nodes.data() + first_node_, items);
    const auto column_items = std::span(index.nodes.items()).subspan(matches.begin, matches.size);
    right.assign(columns.nodes.data() + index.first_node, column_items);
    const std::size_t height = left.words.size(), width = right.words.size();
    std::ranges::copy(right.places, places_.begin() + matches.begin);
    if (held + height * width > kMostSimilarities) {
      strip_of_.resize(rows_.size(), MatchTrees::kNone);
      place_in_strips_.resize(rows_.size());
      Strips strips{.column_vectors = gather_rows(words.view(), right.words)};
      for (std::size_t k = 0; k < items.size(); ++k) {
        strip_of_[items[k]] = static_cast<std::uint32_t>(strips_.size());
        place_in_strips_[items[k]] = static_cast<std::uint32_t>(k);
        strips.row_words.push_back(left.words[left.places[k]]);
      }
      strips_.push_back(std::move(strips));
      continue;
    }
    held += height * width;
    word_rows.clear();
    const auto add_rows = [&](std::size_t count, std::size_t length) {
      auto* const data =
          static_cast<float*>(values_.allocate(count * length * sizeof(float), alignof(float)));
      for (std::size_t i = 0; i < count; ++i) word_rows.push_back(data + i * length);
      return MatrixView<float>{data, count, length, length};
    };
    if (height <= kBandWords) {
      products_of_rows(add_rows(height, width), words.view(), left.words, right.words);
    } else {
      std::vector<std::uint32_t> last_nodes((height - 1) / kBandWords + 1);
      for (std::size_t k = 0; k < items.size(); ++k)
        last_nodes[left.places[k] / kBandWords] = first_node_ + items[k];
      const auto all_columns = gathered(words, right.words, column_vectors);
      for (std::size_t top = 0; top < height; top += kBandWords) {
        const std::uint32_t end =
            &rows == &columns && index.by_tree
                ? *std::ranges::upper_bound(rows.starts, last_nodes[top / kBandWords])
                : UINT32_MAX;
        std::size_t needed = 1;
        for (std::size_t k = 0; k < column_items.size() && index.first_node + column_items[k] < end;
             ++k)
          needed = std::max<std::size_t>(needed, right.places[k] + 1);
        const auto band = std::span(left.words).subspan(top, std::min(kBandWords, height - top));
        multiply_into(add_rows(band.size(), needed), gathered(words, band, band_vectors),
                      all_columns.block(0, 0, needed, words.width()), Transpose::right);
      }
    }
    for (std::size_t k = 0; k < items.size(); ++k) rows_[items[k]] = word_rows[left.places[k]];
  }
}

const float* WordSimilarities::from_strip(std::uint32_t node) const {
  const Strips& strips = strips_[strip_of_[node - first_node_]];
  const std::size_t row = place_in_strips_[node - first_node_], first = row - row % kStripRows;
  if (std::exchange(strips.first_held, first) != first) {
    const auto rest = std::span(strips.row_words).subspan(first);
    strips.held =
        multiply(gather_rows(words_.view(), rest.first(std::min(kStripRows, rest.size()))),
                 strips.column_vectors, Transpose::right);
  }
  return strips.held.row(row - first).data();
}

}  // namespace syntagma
