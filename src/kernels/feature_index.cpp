#include "kernels/feature_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/interrupt.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

struct NumberedKey {
  std::uint64_t key;
  std::uint32_t number;
};

/// Hashes are even, so their first bits put them nearly in order.
std::vector<NumberedKey> sorted_hashes(const std::vector<std::uint64_t>& keys) {
  const auto bits = static_cast<int>(std::bit_width(keys.size() / 4 + 1));
  std::vector<std::uint32_t> ends((std::size_t{1} << bits) + 1);
  for (const std::uint64_t key : keys) ++ends[(key >> (64 - bits)) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<NumberedKey> sorted(keys.size());
  for (std::uint32_t k = 0; k < keys.size(); ++k)
    sorted[ends[keys[k] >> (64 - bits)]++] = {keys[k], k};
  for (std::size_t k = 1; k < sorted.size(); ++k) {
    for (std::size_t j = k; j > 0 && sorted[j].key < sorted[j - 1].key; --j)
      std::swap(sorted[j], sorted[j - 1]);
  }
  return sorted;
}

/// The places of a feature in two indexes.
struct SharedFeature {
  std::size_t in_rows, in_columns;
};

MatrixD dense_counts(const FeatureIndex& index, const std::vector<SharedFeature>& features,
                     std::size_t SharedFeature::*place) {
  MatrixD counts(index.trees(), features.size());
  for (std::size_t f = 0; f < features.size(); ++f) {
    for (const auto [tree, count] : index.list(features[f].*place)) counts(tree, f) = count;
  }
  return counts;
}

}  // namespace

void FeatureIndexer::add(const FeatureKeys& keys, std::span<const double> weights) {
  const std::size_t begin = entries_.size();
  for (const std::uint64_t key : keys) features_.prefetch(key);
  for (std::size_t k = 0; k < keys.size(); ++k) {
    const auto fresh = static_cast<std::uint32_t>(keys_.size());
    Feature& feature = features_.emplace(keys[k], {fresh, 0});
    if (feature.number == fresh) {
      keys_.push_back(keys[k]);
      if (!weights.empty()) weights_.push_back(weights[k]);
    } else if (feature.last_entry >= begin) {
      ++entries_[feature.last_entry].count;
      continue;
    }
    feature.last_entry = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({feature.number, 1});
  }
  ends_.push_back(static_cast<std::uint32_t>(entries_.size()));
}

FeatureIndex FeatureIndexer::finish() {
  FeatureIndex index;
  std::vector<std::uint32_t> next(keys_.size());
  for (const Entry& entry : entries_) ++next[entry.feature];
  index.keys.reserve(keys_.size());
  index.starts.reserve(keys_.size() + 1);
  for (const auto& [key, number] : sorted_hashes(keys_)) {
    const std::uint32_t start = index.starts.back();
    index.keys.push_back(key);
    if (!weights_.empty()) index.weights.push_back(weights_[number]);
    index.starts.push_back(start + std::exchange(next[number], start));
  }
  index.postings.resize(entries_.size());
  for (std::size_t tree = 0, e = 0; tree < trees(); ++tree) {
    double squares = 0;
    for (; e < ends_[tree]; ++e) {
      const auto [feature, count] = entries_[e];
      index.postings[next[feature]++] = {static_cast<std::uint16_t>(tree),
                                         static_cast<std::uint16_t>(count)};
      squares += (weights_.empty() ? 1 : weights_[feature]) * count * count;
    }
    index.scales.push_back(squares > 0 ? 1 / std::sqrt(squares) : 0);
  }
  features_.clear();
  keys_.clear();
  weights_.clear();
  entries_.clear();
  ends_.clear();
  return index;
}

// A few features are in most trees, and go through a matrix product. The others go through their
// lists. Without weights all sums are of whole numbers, so the split changes no bit.
void for_each_product(const FeatureIndex& rows, const FeatureIndex& columns,
                      const ProductSink& sink) {
  constexpr std::size_t kDenseSpeedup = 40, kMostDense = 256, kBandNumbers = 1 << 18;
  constexpr std::size_t kFewestRows = 16;
  struct Sparse {
    std::span<const FeatureIndex::Posting> list;
    double count;
  };
  std::vector<SharedFeature> dense;
  std::vector<std::vector<Sparse>> sparse(rows.trees());
  const auto weight = [&](std::size_t key) { return rows.weights.empty() ? 1 : rows.weights[key]; };
  auto found = columns.keys.begin();
  for (std::size_t r = 0; r < rows.keys.size(); ++r) {
    while (found != columns.keys.end() && *found < rows.keys[r]) ++found;
    if (found == columns.keys.end() || *found != rows.keys[r]) continue;
    const auto c = static_cast<std::size_t>(found - columns.keys.begin());
    if (rows.trees() >= kFewestRows && dense.size() < kMostDense &&
        kDenseSpeedup * rows.list(r).size() * columns.list(c).size() >
            rows.trees() * columns.trees()) {
      dense.push_back({r, c});
      continue;
    }
    for (const auto [tree, count] : rows.list(r))
      sparse[tree].push_back({columns.list(c), weight(r) * count});
  }

  MatrixD left = dense_counts(rows, dense, &SharedFeature::in_rows);
  for (std::size_t t = 0; t < left.rows(); ++t) {
    for (std::size_t f = 0; f < dense.size(); ++f) left(t, f) *= weight(dense[f].in_rows);
  }
  const MatrixD right = dense_counts(columns, dense, &SharedFeature::in_columns);
  const std::size_t height = std::max(kFewestRows, kBandNumbers / (columns.trees() + 1));
  MatrixD band(std::min(height, rows.trees()), columns.trees());
  for (std::size_t top = 0; top < rows.trees(); top += height) {
    interruption_point();
    const std::size_t count = std::min(height, rows.trees() - top);
    if (dense.empty()) {
      std::ranges::fill(band.values(), 0);
    } else {
      multiply_into(band.view().block(0, 0, count, band.cols()),
                    left.view().block(top, 0, count, left.cols()), right, Transpose::right);
    }
    for (std::size_t r = 0; r < count; ++r) {
      const auto products = band.row(r);
      for (const Sparse& feature : sparse[top + r]) {
        for (const auto posting : feature.list)
          products[posting.tree] += feature.count * posting.count;
      }
      sink(top + r, products);
    }
  }
}

}  // namespace syntagma
