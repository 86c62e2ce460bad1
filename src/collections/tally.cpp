#include "collections/tally.hpp"

#include <algorithm>
#include <cmath>

#include "core/interrupt.hpp"
#include "kernels/postings.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

/// One feature's share of the discrepancy, from its sums a and b over the two sides of a split:
/// a^2 / (m (m - 1)) + b^2 / (n (n - 1)) - 2 a b / (m n).
struct SplitForm {
  explicit SplitForm(const Sample& sample) {
    if (sample.splits() == 0) return;
    const auto m = static_cast<double>(sample.size(0)), n = static_cast<double>(sample.size(1));
    first = 1 / (m * (m - 1));
    second = 1 / (n * (n - 1));
    both = 2 / (m * n);
  }
  double operator()(double a, double b) const {
    return first * a * a + second * b * b - both * a * b;
  }

  double first = 0, second = 0, both = 0;
};

/// A feature's postings in one block.
struct BlockList {
  std::span<const FeatureIndex::Posting> postings;
  std::size_t first_item;
  std::uint32_t collection;
};

class SparseTallier {
 public:
  SparseTallier(std::span<const FeatureIndex> blocks, const Sample& sample, Tally& tally)
      : sample_(sample), tally_(tally), form_(sample), sides_((sample.splits() + 7) / 8 * 8) {
    for (const FeatureIndex& block : blocks) {
      BlockList& own = starts_.emplace_back(BlockList{{}, scales_.size(), Sample::kLeftOut});
      for (const double scale : block.scales) {
        const std::uint32_t collection = sample.collection(scales_.size());
        scales_.push_back(collection == Sample::kLeftOut ? 0 : scale);
        own.collection = std::min(own.collection, collection);
      }
    }
  }

  BlockList list(std::size_t block, std::span<const FeatureIndex::Posting> postings) const {
    return {postings, starts_[block].first_item, starts_[block].collection};
  }

  /// A feature of one tree alone adds nothing to any product of two, so it is passed over.
  void add(std::uint64_t key, std::span<const BlockList> lists) {
    if (lists.size() == 1 && lists[0].postings.size() == 1) return;
    double sums[2] = {};
    for (auto begin = lists.begin(), end = begin; begin != lists.end(); begin = end) {
      while (end != lists.end() && end->collection == begin->collection) ++end;
      double sum = 0;
      for_each_value({begin, end}, [&](std::size_t, double value, std::size_t) { sum += value; });
      for_each_value({begin, end}, [&](std::size_t item, double value, std::size_t) {
        tally_.shared[item] += value * (sum - value);
      });
      if (begin->collection < 2) sums[begin->collection] += sum;
    }
    if (sample_.splits() > 0) add_to_splits(key, lists, sums[0], sums[1]);
  }

 private:
  void for_each_value(std::span<const BlockList> lists, const auto& visit) const {
    for (const BlockList& list : lists) {
      for (const auto [tree, count] : list.postings)
        visit(list.first_item + tree, count * scales_[list.first_item + tree], count);
    }
  }

  void add_to_splits(std::uint64_t key, std::span<const BlockList> lists, double a, double b) {
    const double weight =
        a / static_cast<double>(sample_.size(0)) - b / static_cast<double>(sample_.size(1));
    TellingFeature feature{key, weight, 0, lists[0].first_item + lists[0].postings[0].tree};
    std::ranges::fill(sides_, 0);
    for_each_value(lists, [&](std::size_t item, double value, std::size_t count) {
      if (value == 0) return;
      tally_.self[item] += value * value;
      feature.count += count;
      add_to_sides(sides_, sample_.sides(item), value);
    });
    for (std::size_t s = 0; s < tally_.splits.size(); ++s)
      tally_.splits[s] += form_(sides_[s], a + b - sides_[s]);
    if (std::abs(weight) > 1e-12) tally_.telling.push_back(feature);
  }

  const Sample& sample_;
  Tally& tally_;
  SplitForm form_;
  std::vector<BlockList> starts_;
  std::vector<double> scales_, sides_;
};

}  // namespace

void keep_heaviest(std::vector<TellingFeature>& telling, std::size_t count) {
  const auto middle =
      telling.begin() + static_cast<std::ptrdiff_t>(std::min(count, telling.size()));
  std::ranges::partial_sort(telling, middle, {}, [](const TellingFeature& feature) {
    return std::pair(-std::abs(feature.weight), feature.key);
  });
  telling.erase(middle, telling.end());
}

// The blocks' lists are joined a narrow range of keys at a time, which stays in the cache.
void tally_sparse(std::span<const FeatureIndex> blocks, const Sample& sample, std::size_t fragments,
                  Tally& tally) {
  constexpr std::size_t kKeysAtOnce = 8192;
  std::uint64_t low = UINT64_MAX, high = 0;
  std::size_t total = 0;
  for (const FeatureIndex& block : blocks) {
    if (block.keys.empty()) continue;
    low = std::min(low, block.keys.front());
    high = std::max(high, block.keys.back());
    total += block.keys.size();
  }
  SparseTallier tallier(blocks, sample, tally);
  std::vector<std::size_t> next(blocks.size());
  std::vector<std::uint64_t> keys;
  std::vector<BlockList> lists, joined;
  const std::size_t ranges = (total + kKeysAtOnce - 1) / kKeysAtOnce;
  for (std::size_t range = 1; range <= ranges; ++range) {
    interruption_point();
    const std::uint64_t last = range == ranges ? high : low + (high - low) / ranges * range;
    keys.clear();
    lists.clear();
    for (std::size_t b = 0; b < blocks.size(); ++b) {
      for (std::size_t& k = next[b]; k < blocks[b].keys.size() && blocks[b].keys[k] <= last; ++k) {
        keys.push_back(blocks[b].keys[k]);
        lists.push_back(tallier.list(b, blocks[b].list(k)));
      }
    }
    const Postings grouped(keys);
    const auto& order = grouped.items();
    for (std::size_t at = 0; at < order.size();) {
      const std::uint64_t key = keys[order[at]];
      joined.clear();
      for (; at < order.size() && keys[order[at]] == key; ++at) joined.push_back(lists[order[at]]);
      tallier.add(key, joined);
    }
    keep_heaviest(tally.telling, fragments);
  }
}

void add_dense_sums(const Matrix& features, std::size_t first, const Sample& sample,
                    MatrixD& sums) {
  MatrixD members(features.rows(), sums.rows());
  for (std::size_t t = 0; t < features.rows(); ++t) {
    if (sample.collection(first + t) == Sample::kLeftOut) continue;
    members(t, sample.collection(first + t)) = 1;
    for (std::size_t s = 0; s < sample.splits(); ++s)
      members(t, sample.collections() + s) = sample.sides(first + t)[s / 8] >> s % 8 & 1;
  }
  multiply_into(sums, members, matrix_cast<double>(features), Transpose::left, 1, 1);
}

void tally_dense(const Matrix& features, std::size_t first, const Sample& sample,
                 const MatrixD& sums, Tally& tally) {
  for (std::size_t t = 0; t < features.rows(); ++t) {
    const std::uint32_t collection = sample.collection(first + t);
    if (collection == Sample::kLeftOut) continue;
    double self = 0, all = 0;
    for (std::size_t f = 0; f < features.cols(); ++f) {
      const double value = features(t, f);
      self += value * value;
      all += value * sums(collection, f);
    }
    tally.shared[first + t] = all - self;
    if (sample.splits() > 0) tally.self[first + t] = self;
  }
}

void tally_dense_splits(const MatrixD& sums, const Sample& sample, Tally& tally) {
  const SplitForm form(sample);
  for (std::size_t s = 0; s < sample.splits(); ++s) {
    for (std::size_t f = 0; f < sums.cols(); ++f)
      tally.splits[s] += form(sums(2 + s, f), sums(0, f) + sums(1, f) - sums(2 + s, f));
  }
}

}  // namespace syntagma
