#include "python/tiles.hpp"

#include "core/transpose.hpp"

namespace syntagma::python {
namespace {

void copy_rows(MatrixView<const double> from, MatrixView<double> to) {
  for (std::size_t r = 0; r < from.rows; ++r) std::ranges::copy(from.row(r), to.row(r).begin());
}

}  // namespace

std::vector<Block> blocks_of(std::string_view list, Trees trees, std::size_t most_trees,
                             std::size_t nodes) {
  const auto starts = cut_into_blocks(trees, most_trees, nodes);
  std::vector<Block> blocks;
  for (std::size_t b = 0; b + 1 < starts.size(); ++b)
    blocks.push_back({list, starts[b], trees.subspan(starts[b], starts[b + 1] - starts[b])});
  return blocks;
}

std::vector<Tile> tiles_of(const TreeList& trees, const std::optional<TreeList>& others,
                           std::size_t most_trees, std::size_t nodes) {
  const auto rows = blocks_of("trees", trees, most_trees, nodes);
  const auto columns = others ? blocks_of("others", *others, most_trees, nodes) : rows;
  std::vector<Tile> tiles;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (std::size_t c = 0; c < (others ? columns.size() : r); ++c)
      tiles.push_back({rows[r], columns[c]});
  }
  // Tiles on the diagonal are half the work, so they go last.
  for (std::size_t r = 0; !others && r < rows.size(); ++r) tiles.push_back({rows[r], rows[r]});
  return tiles;
}

MatrixD values_of(const Tile& tile, const TileValues& values) {
  return blaming(
      {tile.down, tile.across}, [&](Trees one) { values(one, one); },
      [&] { return values(tile.down.trees, tile.across.trees); });
}

void fill_tiles(std::span<const Tile> tiles, bool mirror, MatrixView<double> result,
                const Work& work, const TileValues& values) {
  work.run(tiles.size(), [&](std::size_t number) {
    const std::size_t top = tiles[number].down.first, left = tiles[number].across.first;
    const MatrixD tile = values_of(tiles[number], values);
    copy_rows(tile, result.block(top, left, tile.rows(), tile.cols()));
    if (mirror && top != left)
      transpose_into(result.block(left, top, tile.cols(), tile.rows()), tile);
  });
}

}  // namespace syntagma::python
