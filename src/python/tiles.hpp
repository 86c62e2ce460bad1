// A matrix between trees, shared out to threads in tiles.
#pragma once

#include "python/work.hpp"

namespace syntagma::python {

/// Of a side of a kernel's tile. Smaller ones would share out better, but each prepares its trees.
inline constexpr std::size_t kTileNodes = 1 << 16;

/// Some of a list of trees, which messages call `list`.
struct Block {
  std::string_view list;
  std::size_t first;
  Trees trees;
};

/// As cut_into_blocks() cuts them.
std::vector<Block> blocks_of(std::string_view list, Trees trees, std::size_t most_trees,
                             std::size_t nodes);

/// The result of `compute`. Its InputError names the first tree that fails alone too, if any does.
auto blaming(std::initializer_list<Block> blocks, const auto& alone, const auto& compute) {
  try {
    return compute();
  } catch (const InputError&) {
    for (const Block& block : blocks) {
      for (std::size_t t = 0; t < block.trees.size(); ++t)
        naming(block.list, block.first + t, [&] { alone(block.trees.subspan(t, 1)); });
    }
    throw;
  }
}

struct Tile {
  Block down, across;
};

/// Without `others`, those of `trees` with themselves, up to the diagonal.
std::vector<Tile> tiles_of(const TreeList& trees, const std::optional<TreeList>& others,
                           std::size_t most_trees, std::size_t nodes);

using TileValues = std::function<MatrixD(Trees rows, Trees columns)>;

/// As blaming() does.
MatrixD values_of(const Tile& tile, const TileValues& values);

/// With `mirror`, each tile is also written across the diagonal.
void fill_tiles(std::span<const Tile> tiles, bool mirror, MatrixView<double> result,
                const Work& work, const TileValues& values);

}  // namespace syntagma::python
