// The Weisfeiler-Lehman subtree kernel (Shervashidze et al. 2011), on a tree as an undirected
// graph.
#include "syntagma/kernels/weisfeiler_lehman.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/interrupt.hpp"
#include "core/pages.hpp"
#include "kernels/families.hpp"
#include "kernels/wl_labels.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {
namespace {

std::string_view wl_label(const Tree& tree, Tree::Node n, const KernelSettings& settings) {
  return settings.tags_as_leaves && tree.is_word(n) ? std::string_view() : tree.label(n);
}

/// One tree's features, ascending, and their counts.
struct WlCounts {
  WlCounts(const Tree& tree, const KernelSettings& settings) {
    interruption_point();
    FeatureKeys keys = wl_labels(tree, settings);
    std::ranges::sort(keys);
    for (const std::uint64_t key : keys) {
      if (counts.empty() || counts.back().first != key) counts.emplace_back(key, 0);
      ++counts.back().second;
    }
    if (settings.normalize && !keys.empty()) scale = 1 / std::sqrt(product(*this));
  }

  double product(const WlCounts& other) const {
    double sum = 0;
    auto found = other.counts.begin();
    for (const auto& [key, count] : counts) {
      while (found != other.counts.end() && found->first < key) ++found;
      if (found != other.counts.end() && found->first == key) sum += count * found->second;
    }
    return sum;
  }

  std::vector<std::pair<std::uint64_t, double>> counts;
  double scale = 1;
};

class WlKernel final : public TreeKernel {
 public:
  explicit WlKernel(KernelSettings settings) : settings_(std::move(settings)) {}

  MatrixD gram(Trees rows, Trees columns) const override {
    const auto down = wl_indexes(rows, settings_);
    const auto other = wl_indexes(same_trees(rows, columns) ? Trees() : columns, settings_);
    std::vector<double> cells;
    cells.reserve(rows.size() * columns.size());
    advise_huge_pages(cells.data(),
                      cells.capacity() * sizeof(double));  // a third of the time, without
    cells.resize(rows.size() * columns.size());
    MatrixD values(rows.size(), columns.size(), std::move(cells));
    std::size_t top = 0;
    for (const FeatureIndex& a : down) {
      std::size_t left = 0;
      for (const FeatureIndex& b : other.empty() && !columns.empty() ? down : other) {
        for_each_product(a, b, [&](std::size_t row, std::span<double> products) {
          if (settings_.normalize) normalize_products(products, a.scales[row], b.scales);
          std::ranges::copy(products, &values(top + row, left));
        });
        left += b.trees();
      }
      top += a.trees();
    }
    return values;
  }

  std::vector<double> pairs(Trees a, Trees b) const override {
    require_pairs(a, b);
    std::vector<double> values;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const WlCounts x(a[i], settings_), y(b[i], settings_);
      values.push_back(x.product(y) * (x.scale * y.scale));
    }
    return values;
  }

  std::size_t block_size() const override { return 4096; }

  Matrix features(Trees) const override {
    throw InputError("the features of wl are sparse, and these must be dense",
                     "set landmarks for Nystrom features, or use a learner on the kernel");
  }

 private:
  KernelSettings settings_;
};

}  // namespace

// A sum of hashes stands for the multiset of a node's neighbours.
FeatureKeys wl_labels(const Tree& tree, const KernelSettings& settings) {
  const std::size_t size = tree.size();
  if (size > UINT16_MAX) {
    throw InputError(fmt::format("{} is too large for wl", describe_tree(tree)),
                     fmt::format("split it into trees of at most {} nodes", UINT16_MAX));
  }
  FeatureKeys keys(size * (settings.iterations + 1));
  for (Tree::Node n = 0; n < size; ++n) keys[n] = hash_bytes(wl_label(tree, n, settings));
  for (std::size_t iteration = 0; iteration < settings.iterations; ++iteration) {
    const std::uint64_t* const old = keys.data() + iteration * size;
    std::uint64_t* const fresh = keys.data() + (iteration + 1) * size;
    for (Tree::Node n = 0; n < size; ++n) {
      for (const Tree::Node child : tree.children(n)) {
        fresh[n] += old[child];
        fresh[child] += old[n];
      }
    }
    for (std::size_t n = 0; n < size; ++n) fresh[n] = combine(old[n], fresh[n]);
  }
  return keys;
}

std::vector<FeatureIndex> wl_indexes(Trees trees, const KernelSettings& settings) {
  std::vector<FeatureIndex> blocks;
  FeatureIndexer indexer;
  for (const Tree& tree : trees) {
    interruption_point();
    indexer.add(wl_labels(tree, settings));
    if (indexer.full() || &tree == &trees.back()) blocks.push_back(indexer.finish());
  }
  return blocks;
}

std::unique_ptr<TreeKernel> make_wl_kernel(const KernelSettings& settings, SharedSpace) {
  return std::make_unique<WlKernel>(settings);
}

std::vector<std::uint64_t> wl_feature_keys(Trees trees, const KernelSettings& settings) {
  for (const auto& parameter : kernel_parameters()) parameter.check(settings);
  std::vector<std::uint64_t> keys;
  for (const FeatureIndex& block : wl_indexes(trees, settings))
    keys.insert(keys.end(), block.keys.begin(), block.keys.end());
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

SparseFeatures wl_features(Trees trees, const KernelSettings& settings,
                           std::optional<std::vector<std::uint64_t>> keys) {
  for (const auto& parameter : kernel_parameters()) parameter.check(settings);
  SparseFeatures rows{keys ? std::move(*keys) : wl_feature_keys(trees, settings)};
  if (!std::ranges::is_sorted(rows.keys))
    throw InputError("the keys of wl's features are not in order", "sort them");
  for (const Tree& tree : trees) {
    const WlCounts own(tree, settings);
    for (const auto& [key, count] : own.counts) {
      const auto found = std::ranges::lower_bound(rows.keys, key);
      if (found == rows.keys.end() || *found != key) continue;
      rows.columns.push_back(static_cast<std::uint32_t>(found - rows.keys.begin()));
      rows.values.push_back(count * own.scale);
    }
    rows.starts.push_back(rows.values.size());
  }
  return rows;
}

std::string wl_feature_text(const Tree& tree, std::uint64_t key, const KernelSettings& settings) {
  constexpr std::size_t kMostBytes = 200;
  const FeatureKeys keys = wl_labels(tree, settings);
  const auto place = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
  if (place == keys.size()) return {};
  std::vector<std::string> labels;
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    const std::string_view label = wl_label(tree, n, settings);
    labels.emplace_back(label.empty() ? "_" : label);
  }
  std::vector<std::string> texts = labels;
  for (std::size_t left = place / tree.size(); left > 0; --left) {
    std::vector<std::vector<std::string>> neighbours(tree.size());
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      for (const Tree::Node child : tree.children(n)) {
        neighbours[n].push_back(texts[child]);
        neighbours[child].push_back(texts[n]);
      }
    }
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      std::ranges::sort(neighbours[n]);
      texts[n] = fmt::format("{}[{}]", labels[n], fmt::join(neighbours[n], " "));
      const std::size_t cut = texts[n].find_first_of(" [", kMostBytes);
      if (cut != std::string::npos) texts[n].replace(cut, std::string::npos, " ...");
    }
  }
  return texts[place % tree.size()];
}

}  // namespace syntagma
