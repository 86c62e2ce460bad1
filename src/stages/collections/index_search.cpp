// The stage "index-search". In the first round a task scores some queries against some blocks of
// the index. In the second, a task joins those queries' lists and, for tk, ranks them by the
// kernel.
#include "collections/best_matches.hpp"
#include "collections/indexed_features.hpp"
#include "stages/collections/search_index.hpp"
#include "stages/kernels/blocks.hpp"
#include "store/slices.hpp"

namespace syntagma {
namespace {

class IndexSearchStage : public Stage {
 public:
  static constexpr std::string_view kName = "index-search";
  static constexpr int kVersion = 1;

  // The index is known by its stamp: hashing it would take longer than the search.
  IndexSearchStage(Planner& planner, const std::string& path, const Stage& queries,
                   std::size_t count, std::size_t candidates)
      : path_(path), queries_(queries), count_(count) {
    const SearchIndex index(path_);
    planner.add_to_digest(index.stamp);
    planner.add_to_digest(index.starts);
    if (index.stamp == 0) planner.file(path_);  // it was made from a pipe, and has no stamp
    kernel_ = index.kernel;
    stamp_ = index.stamp;
    trees_ = index.starts.back();
    kept_ = index_is_exact(kernel_) ? count : std::max(count, candidates);
    for (std::size_t b = 1; b <= index.blocks(); ++b) {
      if (b == index.blocks() || index.starts[b] - index.starts[ranges_.back()] >= kRangeTrees)
        ranges_.push_back(b);
    }
  }

  std::size_t rounds() const override { return 2; }
  Lifetime lifetime(std::size_t) const override { return Lifetime::next_round; }

  std::vector<Task> plan(std::size_t round) const override {
    return std::vector<Task>(batches().count() * (round == 0 ? ranges() : 1));
  }

  void run(const Task& task, H5Writer& part) const override {
    SearchIndex index(path_);
    if (index.stamp != stamp_) throw changed_file(path_);
    const auto best = task.round == 0 ? scan(index, task.index / ranges(), task.index % ranges())
                                      : rank(index, task.index);
    write_matches(part, joined_matches(best));
    skip_sync(part);
  }

  void finish(H5Writer& result) const override {
    std::vector<TreeMatch> matches;
    for (std::size_t b = 0; b < batches().count(); ++b)
      std::ranges::copy(read_matches(artifact().part(b, 1)), std::back_inserter(matches));
    write_matches(result, matches);
  }

  Estimate estimate() const override {
    const double queries = queries_.source->estimate().size, trees = static_cast<double>(trees_);
    const double batch = std::min<double>(queries, kBatch);
    return {.memory = (300 + 8 * batch) * std::min(trees, 16e3) +
                      80 * std::max(batch * std::min<double>(trees, static_cast<double>(kept_)),
                                    queries * std::min<double>(trees, static_cast<double>(count_))),
            .seconds = 1e-8 * queries * trees,
            .tasks = std::ceil(queries / kBatch) * static_cast<double>(ranges())};
  }

 private:
  static constexpr std::size_t kBatch = 128, kRangeTrees = 400'000;

  Blocks batches() const { return Blocks::of(queries_.size(), kBatch); }
  std::size_t ranges() const { return ranges_.size() - 1; }

  std::vector<BestMatches> scan(SearchIndex& index, std::size_t batch, std::size_t range) const {
    const auto queries = batches().load(queries_, batch);
    FeatureIndexer indexer;
    for (const Tree& query : queries) add_indexed_features(query, kernel_, indexer);
    const FeatureIndex rows = indexer.finish();
    const std::size_t first = batches().begin(batch);
    std::vector<BestMatches> best(queries.size(), BestMatches(kept_));
    for (std::size_t b = ranges_[range]; b < ranges_[range + 1]; ++b) {
      const FeatureIndex columns = index.features(b, rows.keys);
      for_each_product(rows, columns, [&](std::size_t row, std::span<double> products) {
        normalize_products(products, rows.scales[row], columns.scales);
        best[row].offer(first + row, index.starts[b], products);
      });
    }
    return best;
  }

  std::vector<BestMatches> rank(SearchIndex& index, std::size_t batch) const {
    const std::size_t first = batches().begin(batch);
    std::vector<BestMatches> best(batches().rows(batch), BestMatches(kept_));
    for (std::size_t range = 0; range < ranges(); ++range) {
      for (const TreeMatch& match : read_matches(artifact().part(batch * ranges() + range, 0)))
        best[match.query - first].offer(match);
    }
    if (index_is_exact(kernel_)) return best;

    constexpr std::size_t kAtOnce = 2048;
    const auto queries = batches().load(queries_, batch);
    const auto kernel = make_kernel(kernel_);
    for (std::size_t q = 0; q < best.size(); ++q) {
      const auto candidates = std::exchange(best[q], BestMatches(count_)).sorted();
      for (std::size_t begin = 0; begin < candidates.size(); begin += kAtOnce) {
        std::vector<Tree> trees;
        for (std::size_t c = begin; c < std::min(begin + kAtOnce, candidates.size()); ++c)
          trees.push_back(tree_of_skeleton(index.record(candidates[c].tree).skeleton));
        const MatrixD scores = kernel->gram({&queries[q], 1}, trees);
        for (std::size_t t = 0; t < trees.size(); ++t)
          best[q].offer({first + q, candidates[begin + t].tree, scores(0, t)});
      }
    }
    return best;
  }

  std::filesystem::path path_;
  TreeSlice queries_;
  KernelSettings kernel_;
  std::uint64_t stamp_;
  std::size_t count_, kept_, trees_;
  /// Range r has the blocks from ranges_[r] to ranges_[r + 1].
  std::vector<std::size_t> ranges_{0};
};

}  // namespace

const Stage& plan_index_search(Planner& planner, const std::filesystem::path& index,
                               const Stage& queries, std::size_t count, std::size_t candidates) {
  return planner.stage<IndexSearchStage>(index.native(), queries, count, candidates);
}

}  // namespace syntagma
