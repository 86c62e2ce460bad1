// What the stages that cut a matrix into blocks share.
#pragma once

#include <algorithm>

#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {

/// `size` rows in blocks of one length, but for the last.
struct Blocks {
  std::size_t size = 0, length = 1;

  /// The fewest blocks of at most `most` rows, as even as can be.
  static Blocks of(std::size_t size, std::size_t most) {
    const std::size_t count = Blocks{size, most}.count();
    return {size, count == 0 ? 1 : (size + count - 1) / count};
  }

  std::size_t count() const { return (size + length - 1) / length; }
  std::size_t begin(std::size_t block) const { return block * length; }
  std::size_t rows(std::size_t block) const { return std::min(length, size - begin(block)); }
  std::vector<Tree> load(const TreeSlice& trees, std::size_t block) const {
    return trees.load(begin(block), rows(block));
  }

  /// The blocks that hold any of `count` rows from `first` on, each with the rows that it holds.
  struct Overlap {
    std::size_t block, in_block, in_range, rows;
  };
  std::vector<Overlap> overlaps(std::size_t first, std::size_t count) const {
    if (first + count > size) throw std::logic_error("rows past the end of a stored matrix");
    std::vector<Overlap> found;
    for (std::size_t at = first; at < first + count; at += found.back().rows) {
      found.push_back({at / length, at % length, at - first,
                       std::min(length - at % length, first + count - at)});
    }
    return found;
  }

  void write(H5Writer& result, const std::string& axis) const {
    result.set_integer(axis + "s", static_cast<std::int64_t>(size));
    result.set_integer(axis + "_block", static_cast<std::int64_t>(length));
  }
  static Blocks read(const H5Reader& result, const std::string& axis) {
    return {static_cast<std::size_t>(result.integer(axis + "s")),
            static_cast<std::size_t>(result.integer(axis + "_block"))};
  }
};

/// One number for each row, as LIBSVM wants, from labels that may be missing. Warns of what it did.
Texts libsvm_row_labels(const Texts& labels, const Texts& training, std::size_t rows,
                        const std::filesystem::path& output);

/// Copies a slice's labels, if its source has any, to the strings `name`.
inline void copy_tree_labels(const TreeSlice& trees, H5Writer& result, const std::string& name) {
  const H5Reader source = trees.source->artifact().result();
  if (!source.has("labels")) return;
  const Texts all = source.read_strings("labels");
  Texts labels;
  for (std::size_t i = trees.first; i < all.size(); i += trees.step) labels.push_back(all[i]);
  if (!labels.empty()) result.write_strings(name, labels);
}

}  // namespace syntagma
