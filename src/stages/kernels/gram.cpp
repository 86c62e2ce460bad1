#include "syntagma/stages/kernels/gram.hpp"

#include "core/transpose.hpp"
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "stages/kernels/tree_files.hpp"

namespace syntagma {
namespace {

/// Tiles are numbered row by row; a symmetric matrix has only those up to the diagonal.
struct Tiling {
  Blocks rows, columns;
  bool symmetric;

  std::size_t number(std::size_t row, std::size_t column) const {
    return (symmetric ? row * (row + 1) / 2 : row * columns.count()) + column;
  }
};

class GramStage : public Stage {
 public:
  static constexpr std::string_view kName = "gram";
  static constexpr int kVersion = 1;

  GramStage(Planner&, const Stage& kernel, const Stage& rows, std::size_t first_row,
            std::size_t row_step, const Stage& columns, std::size_t first_column,
            std::size_t column_step)
      : kernel_(kernel),
        rows_(rows, first_row, row_step),
        columns_(columns, first_column, column_step) {}

  std::vector<Task> plan(std::size_t) const override {
    const Tiling tiles = tiling();
    std::vector<Task> tasks;
    for (std::size_t r = 0; r < tiles.rows.count(); ++r) {
      for (std::size_t c = 0; c < (tiles.symmetric ? r + 1 : tiles.columns.count()); ++c) {
        tasks.push_back({tiles.symmetric && r == c ? 0.5 : 1, {r, c}});
      }
    }
    return tasks;
  }

  void run(const Task& task, H5Writer& part) const override {
    const Tiling tiles = tiling();
    const auto kernel = load_kernel(kernel_.artifact());
    const auto rows = tiles.rows.load(rows_, task.args[0]);
    const MatrixD tile = tiles.symmetric && task.args[0] == task.args[1]
                             ? kernel->gram(rows, rows)
                             : kernel->gram(rows, tiles.columns.load(columns_, task.args[1]));
    if (normalized()) {
      part.write_matrix("tile", matrix_cast<float>(tile));
    } else {
      part.write_matrix("tile", tile);
    }
  }

  void finish(H5Writer& result) const override {
    const Tiling tiles = tiling();
    tiles.rows.write(result, "row");
    tiles.columns.write(result, "column");
    result.set_integer("symmetric", tiles.symmetric);
    result.set_integer("normalized", normalized());
    copy_tree_labels(rows_, result, "row_labels");
    copy_tree_labels(columns_, result, "column_labels");
    write_tree_ids(rows_, result, "row");
    write_tree_ids(columns_, result, "column");
  }

  Estimate estimate() const override {
    const KernelNeeds kernel = KernelNeeds::of(kernel_);
    const TreeCounts rows = TreeCounts::of(rows_), columns = TreeCounts::of(columns_);
    const auto side = static_cast<double>(tile_side(
        static_cast<std::size_t>(kernel.block), kernel.features > 0, rows.trees * columns.trees));
    const TreeCounts down = rows.block(side), across = columns.block(side);
    const double share = rows_ == columns_ ? 0.5 : 1, pairs = share * rows.trees * columns.trees;
    const double tiles = share * rows.blocks(side) * (columns.blocks(side) + (share < 1 ? 1 : 0));
    return {.memory = kernel.bytes(share * tiles < 1 ? down : down + across) +
                      12 * down.trees * across.trees,
            .disk = 4 * pairs,
            .seconds = pairs * kernel_.estimate().size,
            .knob = kernel.knob,
            .tasks = tiles,
            .parts = tiles};
  }

 private:
  /// A matrix of so many `cells` gets about 64 tiles, unless they would take under a quarter of a
  /// second. A kernel with features keeps its `largest` side, as each tile encodes its trees anew.
  std::size_t tile_side(std::size_t largest, bool has_features, double cells) const {
    constexpr double kTiles = 64, kShortestSeconds = 0.25;
    if (has_features) return largest;
    const double computed = rows_ == columns_ ? cells / 2 : cells;
    const double tile = std::max(computed / kTiles, kShortestSeconds / kernel_.estimate().size);
    return std::min(largest, static_cast<std::size_t>(std::sqrt(tile)));
  }

  Tiling tiling() const {
    const auto kernel = load_kernel(kernel_.artifact());
    const std::size_t side = tile_side(kernel->block_size(), kernel->feature_count() > 0,
                                       static_cast<double>(rows_.size() * columns_.size()));
    return {Blocks::of(rows_.size(), side), Blocks::of(columns_.size(), side), rows_ == columns_};
  }

  bool normalized() const {
    return *cached_on_rank(kernel_.artifact(), "normalized", [&] {
      return load_kernel_model(kernel_.artifact()).settings.normalize;
    });
  }

  const Stage& kernel_;
  TreeSlice rows_, columns_;
};

}  // namespace

const Stage& plan_gram(Planner& planner, const Stage& kernel, const TreeSlice& rows,
                       const TreeSlice& columns) {
  return planner.stage<GramStage>(kernel, *rows.source, rows.first, rows.step, *columns.source,
                                  columns.first, columns.step);
}

Shape matrix_shape(const Artifact& artifact) {
  const H5Reader result = artifact.result();
  return {Blocks::read(result, "row").size, Blocks::read(result, "column").size};
}

template <class T>
BasicMatrix<T> load_gram_block(const Artifact& gram, std::size_t row, std::size_t column,
                               std::size_t height, std::size_t width) {
  const H5Reader result = gram.result();
  const Tiling tiles{Blocks::read(result, "row"), Blocks::read(result, "column"),
                     result.integer("symmetric") != 0};
  BasicMatrix<T> block(height, width);
  for (const auto& r : tiles.rows.overlaps(row, height)) {
    for (const auto& c : tiles.columns.overlaps(column, width)) {
      const bool mirrored = tiles.symmetric && c.block > r.block;
      const auto &down = mirrored ? c : r, &across = mirrored ? r : c;
      const auto stored = gram.part(tiles.number(down.block, across.block))
                              .template read_block<T>("tile", down.in_block, across.in_block,
                                                      down.rows, across.rows);
      const auto target = block.view().block(r.in_range, c.in_range, r.rows, c.rows);
      if (mirrored) {
        transpose_into(target, stored);
      } else {
        for (std::size_t i = 0; i < r.rows; ++i)
          std::ranges::copy(stored.row(i), target.row(i).begin());
      }
    }
  }
  return block;
}

template Matrix load_gram_block(const Artifact&, std::size_t, std::size_t, std::size_t,
                                std::size_t);
template MatrixD load_gram_block(const Artifact&, std::size_t, std::size_t, std::size_t,
                                 std::size_t);

Matrix load_gram(const Artifact& gram) {
  const Shape shape = matrix_shape(gram);
  return load_gram_block(gram, 0, 0, shape[0], shape[1]);
}

}  // namespace syntagma
