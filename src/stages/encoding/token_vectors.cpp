// Ready-made vectors of the words of trees.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/npy.hpp"
#include "syntagma/stages/encoding/encoder.hpp"

namespace syntagma {
namespace {

std::size_t words_in(std::span<const Tree> trees) {
  std::size_t words = 0;
  for (const Tree& tree : trees) words += tree.words().size();
  return words;
}

}  // namespace

const Key<Paths> kTrainVectors{"benchmark.train_vectors",
                               {},
                               "A .npy or HDF5 file with a vector for each word of the trees of "
                               "`train`; without it [encoder] runs."};
const Key<Paths> kDevVectors{"benchmark.dev_vectors", {}, "The same for `dev`."};
const Key<Paths> kTestVectors{"benchmark.test_vectors", {}, "The same for `test`."};

TokenVectorFile::TokenVectorFile(std::filesystem::path path)
    : path_(std::move(path)), is_hdf5_(H5Reader::recognises(path_)) {
  if (!is_hdf5_) {
    const NpyFile file(path_);
    words_ = file.rows();
    dimensions_ = file.cols();
    return;
  }
  const H5Reader file(path_);
  const auto shape_of = [&](const std::string& name) {
    const Shape shape = file.has(name) && !file.is_group(name) ? file.shape(name) : Shape();
    if (shape.size() != 2 || shape[1] == 0 || (dimensions_ > 0 && shape[1] != dimensions_)) {
      throw InputError({path_}, fmt::format("it has no fitting matrix /{}", name),
                       "store /vectors with a row for each word and, if you like, /texts of that "
                       "width with a row for each text");
    }
    return shape;
  };
  const Shape words = shape_of("vectors");
  words_ = words[0];
  dimensions_ = words[1];
  if (file.has("texts")) texts_ = shape_of("texts")[0];
}

void TokenVectorFile::require_rows(std::size_t words, std::size_t trees) const {
  if (words != words_) {
    throw InputError(
        {path_},
        fmt::format("it has {} vectors, and the {} trees have {} words", words_, trees, words),
        "give a row for each word and punctuation mark of each tree, in the order of the text");
  }
  if (texts_.value_or(trees) != trees) {
    throw InputError(
        {path_},
        fmt::format("/texts has {} vectors, and there are {} trees", texts_.value_or(0), trees),
        "give a row for each, or remove it");
  }
}

void TokenVectorFile::add_vectors(std::span<Tree> trees, std::size_t first_word,
                                  std::size_t first_tree) const {
  const auto read = [&](const char* name, std::size_t first, std::size_t count) {
    Matrix rows = is_hdf5_ ? H5Reader(path_).read_block(name, first, 0, count, dimensions_)
                           : NpyFile(path_).read(first, count);
    const auto bad = std::ranges::find_if(rows.values(), [](float x) { return !std::isfinite(x); });
    if (bad != rows.values().end()) {
      throw InputError(
          {path_},
          fmt::format(
              "row {} of its {} has a number that is not finite",
              first + static_cast<std::size_t>(bad - rows.values().begin()) / dimensions_ + 1,
              name),
          "remove NaN and infinity");
    }
    return rows;
  };
  deal_vectors(trees, read("vectors", first_word, words_in(trees)),
               texts_ ? read("texts", first_tree, trees.size()) : Matrix());
}

void TokenVectorFile::add_all_vectors(std::span<Tree> trees) const {
  require_rows(words_in(trees), trees.size());
  add_vectors(trees, 0, 0);
}

}  // namespace syntagma
