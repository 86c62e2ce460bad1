// The stage "nearest". A task takes a block of rows and some blocks of columns, and keeps the best.
#include "collections/best_matches.hpp"
#include "stages/collections/search.hpp"
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"

namespace syntagma {
namespace {

class NearestStage : public Stage {
 public:
  static constexpr std::string_view kName = "nearest";
  static constexpr int kVersion = 1;

  /// Without `queries` it looks for pairs.
  NearestStage(Planner&, const Stage& kernel, const Stage* queries, const Stage& trees,
               std::size_t count, std::size_t min_nodes)
      : kernel_(kernel),
        pairs_(queries == nullptr),
        rows_(pairs_ ? trees : *queries),
        columns_(trees),
        count_(count),
        min_nodes_(min_nodes) {}

  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

  std::vector<Task> plan(std::size_t) const override {
    constexpr std::size_t kTasks = 64, kMostTiles = 32;
    const std::size_t height = blocks(rows_).count(), width = blocks(columns_).count();
    const std::size_t tiles = std::clamp<std::size_t>(height * width / kTasks, 1, kMostTiles);
    std::vector<Task> tasks;
    for (std::size_t r = 0; r < height; ++r) {
      for (std::size_t c = pairs_ ? r : 0; c < width; c += tiles) {
        const std::size_t end = std::min(c + tiles, width);
        tasks.push_back({static_cast<double>(end - c), {r, c, end}});
      }
    }
    return tasks;
  }

  void run(const Task& task, H5Writer& part) const override {
    const auto kernel = load_kernel(kernel_.artifact());
    const Blocks down = blocks(rows_), across = blocks(columns_);
    const std::size_t r = task.args[0];
    const auto own = down.load(rows_, r);
    const TreeBlock rows{own, down.begin(r)};
    std::vector<BestMatches> best(pairs_ ? 1 : own.size(), BestMatches(count_));
    for (std::size_t c = task.args[1]; c < task.args[2]; ++c) {
      if (!pairs_) {
        offer_nearest(*kernel, rows, {across.load(columns_, c), across.begin(c)}, best);
      } else if (c == r) {
        offer_pairs(*kernel, rows, rows, min_nodes_, best[0]);
      } else {
        offer_pairs(*kernel, rows, {across.load(columns_, c), across.begin(c)}, min_nodes_,
                    best[0]);
      }
    }
    write_matches(part, joined_matches(best));
  }

  void finish(H5Writer& result) const override {
    std::vector<BestMatches> best(pairs_ ? 1 : rows_.size(), BestMatches(count_));
    for (std::size_t p = 0, parts = artifact().parts(); p < parts; ++p) {
      for (const TreeMatch& match : read_matches(artifact().part(p)))
        best[pairs_ ? 0 : match.query].offer(match);
    }
    write_matches(result, joined_matches(best));
  }

  Estimate estimate() const override {
    const KernelNeeds kernel = KernelNeeds::of(kernel_);
    const TreeCounts rows = TreeCounts::of(rows_), columns = TreeCounts::of(columns_);
    const TreeCounts down = rows.block(kernel.block), across = columns.block(kernel.block);
    const double tiles = rows.blocks(kernel.block) * columns.blocks(kernel.block);
    const double kept =
        pairs_ ? 0 : rows.trees * std::min(static_cast<double>(count_), columns.trees);
    return {.memory = kernel.bytes(pairs_ && tiles == 1 ? down : down + across) +
                      8 * down.trees * across.trees + 80 * kept,
            .seconds = (pairs_ ? 0.5 : 1) * rows.trees * columns.trees * kernel_.estimate().size,
            .knob = kernel.knob,
            .tasks = tiles};
  }

 private:
  Blocks blocks(const TreeSlice& trees) const {
    return Blocks::of(trees.size(), load_kernel(kernel_.artifact())->block_size());
  }

  const Stage& kernel_;
  bool pairs_;
  TreeSlice rows_, columns_;
  std::size_t count_, min_nodes_;
};

}  // namespace

const Stage& plan_nearest(Planner& planner, const Stage& kernel, const Stage& queries,
                          const Stage& trees, std::size_t count) {
  return planner.stage<NearestStage>(kernel, &queries, trees, count, std::size_t{0});
}

const Stage& plan_similar_pairs(Planner& planner, const Stage& kernel, const Stage& trees,
                                std::size_t count, std::size_t min_nodes) {
  return planner.stage<NearestStage>(kernel, static_cast<const Stage*>(nullptr), trees, count,
                                     min_nodes);
}

void write_matches(H5Writer& file, std::span<const TreeMatch> matches) {
  Numbers cells;
  cells.reserve(3 * matches.size());
  for (const auto& [query, tree, score] : matches)
    cells.insert(cells.end(), {static_cast<double>(query), static_cast<double>(tree), score});
  file.write("matches", cells, {matches.size(), 3});
}

std::vector<TreeMatch> read_matches(const H5Reader& file) {
  const Numbers cells = file.read<double>("matches");
  std::vector<TreeMatch> matches;
  for (std::size_t c = 0; c < cells.size(); c += 3)
    matches.push_back(
        {static_cast<std::size_t>(cells[c]), static_cast<std::size_t>(cells[c + 1]), cells[c + 2]});
  return matches;
}

}  // namespace syntagma
