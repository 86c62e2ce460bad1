#include "kernels/factored.hpp"

#include <algorithm>

#include "core/interrupt.hpp"
#include "kernels/products.hpp"
#include "kernels/rounded_rows.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/row_selection.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

/// Row terms in one matrix product: enough for BLAS's full rate, few enough to follow a diagonal.
constexpr std::size_t kBandTerms = 256;

/// Of the block that each tree is expanded to. A square one reads the least for its size.
constexpr std::size_t kBlockNumbers = 8192, kBlockWidth = 112;

/// Of a tree. The rounding errors of so many blocks average out to 3e-6 of a normalized value.
constexpr std::size_t kLeastRoundedNumbers = 16 * kBlockNumbers;

double as_real(std::size_t count) { return static_cast<double>(count); }

std::vector<std::uint32_t> words_of(const FactoredTrees& trees,
                                    std::span<const std::uint32_t> terms) {
  std::vector<std::uint32_t> words(terms.size());
  std::ranges::transform(terms, words.begin(), [&](std::uint32_t t) { return trees.word[t]; });
  return words;
}

/// The distinct words of a list of terms, in order of appearance.
struct TermWords {
  TermWords(const FactoredTrees& trees, const WordTable& table) {
    std::vector<std::uint32_t> known(table.size(), UINT32_MAX);
    for (const std::uint32_t word : trees.word) {
      if (known[word] == UINT32_MAX) {
        known[word] = static_cast<std::uint32_t>(distinct.size());
        distinct.push_back(word);
      }
      place.push_back(known[word]);
      needed.push_back(distinct.size());
    }
  }

  std::vector<std::uint32_t> distinct;
  std::vector<std::uint32_t> place;    ///< of each term's word
  std::vector<std::size_t> needed{0};  ///< how many the first j terms have
};

/// The trees that have each term.
std::vector<std::vector<std::uint32_t>> owners_of(const FactoredTrees& trees) {
  std::vector<std::vector<std::uint32_t>> owners(trees.word.size());
  for (std::uint32_t tree = 0; tree < trees.size(); ++tree) {
    for (const std::uint32_t term : trees.terms(tree)) owners[term].push_back(tree);
  }
  return owners;
}

SYNTAGMA_VECTORIZED void add_products(float* sums, float scale, const float* a, const float* b,
                                      std::size_t size) {
#pragma omp simd
  for (std::size_t i = 0; i < size; ++i) sums[i] += scale * a[i] * b[i];
}

/// A part of each tree's dense matrix.
struct TreeBlock {
  std::size_t top, left, height, width;

  std::size_t numbers() const { return height * width; }
};

/// The first is the largest.
std::vector<TreeBlock> blocks_of(std::size_t height, std::size_t width,
                                 std::size_t most_height = kBlockNumbers) {
  const std::size_t strips = (width + kBlockWidth - 1) / kBlockWidth;
  const std::size_t across = (width + strips - 1) / strips;
  const std::size_t down = std::min(most_height, kBlockNumbers / across / 16 * 16);
  std::vector<TreeBlock> blocks;
  for (std::size_t top = 0; top < height; top += down) {
    for (std::size_t left = 0; left < width; left += across)
      blocks.push_back({top, left, std::min(down, height - top), std::min(across, width - left)});
  }
  return blocks;
}

}  // namespace

void add_dense_block(const FactoredTrees& trees, std::size_t tree, const WordTable& words,
                     std::size_t top, std::size_t left, float scale, MatrixView<float> out) {
  const auto terms = trees.terms(tree);
  if (terms.empty()) return;
  const auto sigmas = trees.sigmas().block(0, top, trees.word.size(), out.rows);
  if (out.stride == 1 && words.width() == 1) {  // BLAS is slow to make one column
    for (const std::uint32_t term : terms) {
      add_scaled({out.data, out.rows}, scale * words.row(trees.word[term])[0], sigmas.row(term));
    }
    return;
  }
  multiply_into(
      out, gather_rows(sigmas, terms),
      gather_rows(words.view().block(0, left, words.size(), out.cols), words_of(trees, terms)),
      Transpose::left, scale, 1);
}

// <sum_i sigma_i w_i^T, sum_j sigma_j w_j^T> = sum_ij <sigma_i, sigma_j> <w_i, w_j>
double frobenius_product(const FactoredTrees& trees, std::size_t i, std::size_t j,
                         const WordTable& words) {
  const auto left = trees.terms(i), right = trees.terms(j);
  if (left.empty() || right.empty()) return 0;
  const auto products = [&](MatrixView<const float> rows, std::span<const std::uint32_t> a,
                            std::span<const std::uint32_t> b) {
    Matrix values(a.size(), b.size());
    products_of_rows(values, rows, a, b);
    return values;
  };
  constexpr std::size_t kMostProducts = std::size_t{1} << 22;
  const std::size_t height = std::max<std::size_t>(1, kMostProducts / right.size());
  double sum = 0;
  for (std::size_t first = 0; first < left.size(); first += height) {
    const auto strip = left.subspan(first, std::min(height, left.size() - first));
    sum += dot(products(trees.sigmas(), strip, right).values(),
               products(words.view(), words_of(trees, strip), words_of(trees, right)).values());
  }
  return sum;
}

// A band of row terms runs along the rows of the matrices here, so that all sums are of vectors.
MatrixD DistributedTile::factored() const {
  const auto row_owners = owners_of(rows), column_owners = owners_of(columns);
  const TermWords column_words(columns, words);
  const Matrix column_vectors = gather_rows(words.view(), column_words.distinct);

  MatrixD values(rows.size(), columns.size());
  const std::size_t band = std::min(kBandTerms, rows.word.size());
  Matrix structure(columns.word.size(), band), meaning(column_vectors.rows(), band);
  Matrix sums(columns.size(), band);
  std::vector<float> column(columns.size());
  for (std::size_t first = 0; first < rows.word.size(); first += band) {
    interruption_point();
    const std::size_t count = std::min(band, rows.word.size() - first);
    const std::size_t terms = symmetric() ? first + count : columns.word.size();
    const std::size_t needed = column_words.needed[terms];
    multiply_into(structure.view().block(0, 0, terms, count),
                  columns.sigmas().block(0, 0, terms, columns.dimensions),
                  rows.sigmas().block(first, 0, count, rows.dimensions), Transpose::right);
    multiply_into(meaning.view().block(0, 0, needed, count),
                  column_vectors.view().block(0, 0, needed, words.width()),
                  gather_rows(words.view(), std::span(rows.word).subspan(first, count)),
                  Transpose::right);
    std::ranges::fill(sums.values(), 0.0F);
    for (std::size_t j = 0; j < terms; ++j) {
      // The transpose supplies the later terms, and those of the band itself a second time.
      const float share = symmetric() && j >= first ? 0.5F : 1;
      for (const std::uint32_t tree : column_owners[j]) {
        add_products(&sums(tree, 0), share, &structure(j, 0), &meaning(column_words.place[j], 0),
                     count);
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t tree = 0; tree < column.size(); ++tree) column[tree] = sums(tree, i);
      for (const std::uint32_t owner : row_owners[first + i]) {
        std::ranges::transform(values.row(owner), column, &values(owner, 0), std::plus());
      }
    }
  }
  for (std::size_t i = 0; symmetric() && i < rows.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) values(i, j) += values(j, i);
  }
  return values;
}

MatrixD DistributedTile::dense() const {
  const std::vector<TreeBlock> blocks = blocks_of(rows.dimensions, words.width());
  Matrix row_blocks(rows.size(), blocks.front().numbers());
  Matrix column_blocks(symmetric() ? 0 : columns.size(), row_blocks.cols());
  Matrix values(rows.size(), columns.size());
  for (const TreeBlock& block : blocks) {
    interruption_point();
    const auto expanded = [&](const FactoredTrees& trees, Matrix& room) {
      const auto out = room.view().block(0, 0, trees.size(), block.numbers());
      for (std::size_t t = 0; t < trees.size(); ++t) {
        std::ranges::fill(out.row(t), 0.0F);
        add_dense_block(trees, t, words, block.top, block.left, 1,
                        {out.row(t).data(), block.height, block.width, block.width});
      }
      return out;
    };
    if (const auto a = expanded(rows, row_blocks); symmetric()) {
      add_self_product(values, a);
    } else {
      multiply_into(values, a, expanded(columns, column_blocks), Transpose::right, 1, 1);
    }
  }
  return matrix_cast<double>(values);
}

bool DistributedTile::can_round() const {
  return RoundedRows::available() && rows.dimensions * words.width() >= kLeastRoundedNumbers;
}

MatrixD DistributedTile::rounded() const {
  const auto blocks = blocks_of(rows.dimensions, words.width(), RoundedRows::kOuterHeight);
  const std::size_t width = blocks.front().width;
  RoundedRows a(rows.size(), width), b(symmetric() ? 0 : columns.size(), width);
  MatrixD values(rows.size(), columns.size());
  std::vector<OuterProduct> terms;
  for (const TreeBlock& block : blocks) {
    interruption_point();
    const auto expand = [&](const FactoredTrees& trees, RoundedRows& out) {
      for (std::size_t t = 0; t < trees.size(); ++t) {
        terms.clear();
        for (const std::uint32_t term : trees.terms(t))
          terms.push_back(
              {&trees.sigmas()(term, block.top), &words.row(trees.word[term])[block.left]});
        out.set(t, terms, block.height, block.width);
      }
    };
    expand(rows, a);
    if (!symmetric()) expand(columns, b);
    a.add_products(symmetric() ? a : b, values);
  }
  return values;
}

double DistributedTile::factored_operations() const {
  const TermWords column_words(columns, words);
  double operations = 0;
  for (std::size_t first = 0; first < rows.word.size(); first += kBandTerms) {
    const std::size_t count = std::min(kBandTerms, rows.word.size() - first);
    const std::size_t terms = symmetric() ? first + count : columns.word.size();
    operations +=
        as_real(count * (terms * rows.dimensions + column_words.needed[terms] * words.width()));
  }
  return operations;
}

double DistributedTile::dense_operations() const {
  const std::size_t products =
      symmetric() ? rows.size() * (rows.size() + 1) / 2 + rows.members.size()
                  : rows.size() * columns.size() + rows.members.size() + columns.members.size();
  return as_real(products) * as_real(rows.dimensions * words.width());
}

MatrixD DistributedTile::products() const {
  // What the rest of each way costs, as measured in BLAS's multiply-adds: to add a product of two
  // terms to a tree's sums, and to gather a term's part of a block and write that.
  constexpr double kPerSum = 12, kPerTerm = 0.5, kPerTree = 8;
  const double sides = symmetric() ? 0.5 : 1;
  const double sums = sides * as_real(rows.word.size() * columns.members.size()) +
                      as_real(rows.members.size() * columns.size());
  const double expansion = kPerTerm * as_real(rows.members.size() + columns.members.size()) +
                           kPerTree * as_real(rows.size() + columns.size());
  const double numbers = as_real(rows.dimensions * words.width());
  const double spared = can_round() ? 0.5 * sides * as_real(rows.size() * columns.size()) : 0;
  if (factored_operations() + kPerSum * sums <
      dense_operations() + (sides * expansion - spared) * numbers)
    return factored();
  return can_round() ? rounded() : dense();
}

}  // namespace syntagma
