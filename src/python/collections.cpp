// Whole collections of trees: the features of wl, diversity, search and edit distance.
#include <mutex>

#include "collections/best_matches.hpp"
#include "python/tiles.hpp"
#include "syntagma/collections/diversity.hpp"
#include "syntagma/kernels/weisfeiler_lehman.hpp"
#include "syntagma/syntax/edit_distance.hpp"

namespace syntagma::python {
namespace {

using KeyArray = nb::ndarray<const std::uint64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Edits = std::vector<std::tuple<std::string, std::string, double>>;

/// The arguments of SciPy's csr_matrix.
nb::tuple sparse_rows(const TreeList& trees, const KernelSettings& settings, const KeyArray& keys) {
  SparseFeatures rows = computed([&] {
    return wl_features(trees, settings, std::vector(keys.data(), keys.data() + keys.size()));
  });
  return nb::make_tuple(to_numpy(std::move(rows.values)), to_numpy(std::move(rows.columns)),
                        to_numpy(std::move(rows.starts)));
}

/// A tuple for each collection; for two also their discrepancy, its p-value and the fragments.
nb::tuple diversity_of(const std::vector<TreeList>& collections, const KernelSettings& kernel,
                       const std::optional<Words>& words, bool match_lengths,
                       std::size_t permutations, std::size_t fragments) {
  const std::vector<Trees> all(collections.begin(), collections.end());
  const DiversityReport report = computed([&] {
    return measure_diversity(all, {kernel, match_lengths, permutations, fragments},
                             words.value_or(nullptr));
  });
  nb::list rows;
  for (const Diversity& own : report.collections)
    rows.append(nb::make_tuple(own.trees, own.value, own.low, own.high, own.mean_words));
  if (!report.discrepancy) return nb::make_tuple(rows, nb::none());
  const Discrepancy& apart = *report.discrepancy;
  return nb::make_tuple(rows,
                        nb::make_tuple(apart.mmd_squared, apart.p_value, to_list(apart.fragments)));
}

/// The best matches of each query with `others`; without those, the best pairs among the queries
/// that have `min_nodes` or more.
nb::tuple best_matches(const TreeKernel& kernel, const TreeList& queries,
                       const std::optional<TreeList>& others, std::size_t count,
                       std::size_t min_nodes, const Work& work) {
  auto tiles = tiles_of(queries, others, kernel.block_size(), kTileNodes);
  for (Tile& tile : tiles) {
    if (others) std::tie(tile.down.list, tile.across.list) = std::pair("queries", "trees");
  }
  std::vector<BestMatches> best(others ? queries.size() : 1, BestMatches(count));
  std::mutex mutex;
  work.run(tiles.size(), [&](std::size_t number) {
    const Tile& tile = tiles[number];
    const MatrixD scores =
        values_of(tile, [&](Trees rows, Trees columns) { return kernel.gram(rows, columns); });
    const std::scoped_lock lock(mutex);
    for (std::size_t r = 0, row = tile.down.first; r < scores.rows(); ++r, ++row) {
      if (others) best[row].offer(row, tile.across.first, scores.row(r));
      for (std::size_t c = 0; !others && c < scores.cols() && tile.across.first + c < row; ++c) {
        if (std::min(tile.down.trees[r].size(), tile.across.trees[c].size()) >= min_nodes)
          best[0].offer({tile.across.first + c, row, scores(r, c)});
      }
    }
  });
  std::vector<std::int64_t> first, second;
  std::vector<double> scores;
  for (const TreeMatch& match : joined_matches(best)) {
    first.push_back(static_cast<std::int64_t>(match.query));
    second.push_back(static_cast<std::int64_t>(match.tree));
    scores.push_back(match.score);
  }
  return nb::make_tuple(to_numpy(std::move(first)), to_numpy(std::move(second)),
                        to_numpy(std::move(scores)));
}

void fill_distances(const TreeList& trees, std::optional<TreeList> others, double insertion,
                    double deletion, double renaming, const Edits& edits,
                    const Rows<double>& result, const Work& work) {
  constexpr std::size_t kSideTrees = 256, kSideNodes = 1 << 12;
  EditCosts costs{insertion, deletion, renaming};
  for (const auto& [from, to, cost] : edits) costs.labels.push_back({from, to, cost});
  costs.check();
  if (!others && !costs.symmetric()) others = trees;
  fill_tiles(tiles_of(trees, others, kSideTrees, kSideNodes), !others, view_of(result), work,
             [&](Trees rows, Trees columns) { return edit_distances(rows, columns, costs); });
}

}  // namespace

void bind_collections(nb::module_& module) {
  module.def("wl_keys", [](const TreeList& trees, const KernelSettings& settings) {
    return to_numpy(computed([&] { return wl_feature_keys(trees, settings); }));
  });
  module.def("wl_rows", sparse_rows);
  module.def("wl_text", wl_feature_text);
  module.def("diversity", diversity_of);
  module.def("best_matches", best_matches);
  module.def("fill_distances", fill_distances);
}

}  // namespace syntagma::python
