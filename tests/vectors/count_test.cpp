// Counting, weighting, the SVD and the last steps, each against a dense calculation.
#include <algorithm>
#include <cmath>

#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/vectors/contexts.hpp"
#include "syntagma/vectors/finishing.hpp"
#include "syntagma/vectors/svd.hpp"
#include "syntagma/vectors/weighting.hpp"
#include "syntagma/vectors/word_choice.hpp"
#include "vectors/packed_counts.hpp"

namespace syntagma {
namespace {

template <class T>
Matrix densified(const SparseRows<T>& sparse, std::size_t columns) {
  Matrix m(sparse.rows(), columns);
  for (std::size_t r = 0; r < sparse.rows(); ++r) {
    for (std::size_t e = sparse.starts[r]; e < sparse.starts[r + 1]; ++e) {
      m(r, sparse.columns[e]) += static_cast<float>(sparse.values[e]);
    }
  }
  return m;
}

template <class T>
SparseRows<T> sparsified(const Matrix& m) {
  SparseRows<T> sparse;
  for (std::size_t r = 0; r < m.rows(); ++r) {
    for (std::uint32_t c = 0; c < m.cols(); ++c) {
      if (m(r, c) == 0) continue;
      sparse.columns.push_back(c);
      sparse.values.push_back(static_cast<T>(m(r, c)));
    }
    sparse.end_row();
  }
  return sparse;
}

void expect_values(std::span<const float> actual, const std::vector<double>& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) EXPECT_NEAR(actual[i], expected[i], 1e-6) << i;
}

TEST(Counting, EqualsALoopOverAllPairsOfTokens) {
  const std::vector<std::uint32_t> row_of = places_of(std::vector<WordId>{0, 1, 5, 7});
  const std::vector<std::uint32_t> column_of = places_of(std::vector<WordId>{1, 2, 5});
  const std::vector<std::uint32_t> own = {kUnused, 0, 2, kUnused};
  for (const std::size_t window : {0U, 1U, 3U}) {
    Random random(1, "sentences", window);
    Matrix expected(4, 3);
    std::vector<ContextIndex> indexes;
    std::vector<double> row_sums(4), column_sums(3);
    for (int part = 0; part < 3; ++part) {
      Sentences sentences;
      for (int s = 0; s < 40; ++s) {
        for (auto n = random.below(12); n-- > 0;) sentences.tokens.push_back(random.below(9));
        sentences.starts.push_back(sentences.tokens.size());
        const std::span<const WordId> words = sentences[s];
        for (std::size_t i = 0; i < words.size(); ++i) {
          for (std::size_t j = 0; j < words.size(); ++j) {
            if (words[i] == words[j] || words[i] > 7 || words[j] > 5) continue;
            if (row_of[words[i]] == kUnused || column_of[words[j]] == kUnused) continue;
            if (window > 0 && std::max(i, j) - std::min(i, j) > window) continue;
            ++expected(row_of[words[i]], column_of[words[j]]);
            ++row_sums[row_of[words[i]]];
            ++column_sums[column_of[words[j]]];
          }
        }
      }
      ContextIndexer indexer(column_of, 3, own, window);
      indexer.add_words(sentences, row_of);
      auto [index, marginals] = std::move(indexer).finish();
      indexes.push_back(index);
      for (std::size_t r = 0; r < 4; ++r) row_sums[r] -= marginals.rows[r];
      for (std::size_t c = 0; c < 3; ++c) column_sums[c] -= marginals.columns[c];
    }
    for (const std::size_t columns : {3U, 10'000U}) {  // full rows, and nearly empty ones
      const SparseCounts first = add_counts({}, std::span(indexes).first(2), own, columns);
      EXPECT_EQ(densified(add_counts(first, std::span(indexes).last(1), own, columns), 3),
                expected);
      std::vector<PackedCounts> packed;
      for (const ContextIndex& index : indexes)
        packed.push_back(pack_counts(index, own, columns).codes);
      EXPECT_EQ(densified(sum_packed_counts(packed, 4, columns), 3), expected);
    }
    EXPECT_EQ(row_sums, std::vector<double>(4));
    EXPECT_EQ(column_sums, std::vector<double>(3));
  }
}

TEST(Counting, PacksLargeColumnsAndCounts) {
  for (const std::uint32_t column : {32'767U, 32'768U, 9'999'999U}) {
    for (const std::uint32_t count : {1U, 2U, 32'767U, 32'768U, 100'000U}) {
      const ContextIndex index{std::vector<std::uint32_t>(count, column), {0, count}, {0, 0, 1}};
      const PackedRows packed = pack_counts(index, std::vector{kUnused, kUnused}, column + 1);
      const PackedCounts second(packed.codes.begin() + packed.starts[1], packed.codes.end());
      const SparseCounts sum = sum_packed_counts(std::vector{second, second}, 1, column + 1);
      EXPECT_EQ(sum.columns, std::vector{column});
      EXPECT_EQ(sum.values, std::vector{2 * count});
    }
  }
}

TEST(Counting, ChoosesFrequentWordsByTagAndStopwords) {
  Vocabulary vocabulary;
  std::uint64_t count = 10;
  for (const char* key : {"the::x", "have::v", ",", "dog", "red::j", "cat::n", "rat::n"}) {
    vocabulary.add(key, count--, 1);
  }
  const StringIndex stopwords(std::vector<std::string>{"have"});
  EXPECT_EQ(choose_words(vocabulary, {"nv", &stopwords, 1, 2}), (std::vector<WordId>{3, 5}));
  EXPECT_EQ(choose_words(vocabulary, {.min_count = 6}), (std::vector<WordId>{1, 3, 4}));
}

TEST(Weighting, FollowsEachFormula) {
  // One row of a matrix with N = 100, so that chance predicts the counts 0.4, 1.6, 8 and 0.
  const SparseCounts row = sparsified<std::uint32_t>(Matrix(1, 4, {4, 2, 4, 0}));
  const std::vector<std::uint64_t> sums = {4, 16, 80, 0};
  const auto weights = [&](Weighting weighting) {
    weighting.normalize = false;
    return densified(weigh(row, sums, weighting), 4);
  };
  expect_values(weights({"ttest"}).values(),
                {(.04 - .1 * .04) / std::sqrt(.004), (.02 - .1 * .16) / std::sqrt(.016), 0, 0});
  expect_values(weights({"ppmi"}).values(), {std::log(10), std::log(1.25), 0, 0});
  expect_values(weights({.scheme = "ppmi", .shift = 2}).values(), {std::log(5), 0, 0, 0});
  expect_values(weights({"plmi"}).values(), {4 * std::log(10), 2 * std::log(1.25), 0, 0});
  expect_values(weights({"log"}).values(), {std::log(5), std::log(3), std::log(5), 0});
  expect_values(weights({"ppmi", 0.5}).values(), {std::log(.4 * (6 + std::sqrt(80)) / 2), 0, 0, 0});
  expect_values(weights({.scheme = "none", .keep = 1}).values(), {4, 0, 0, 0});
  expect_values(densified(weigh(row, sums, {"none"}), 4).values(), {2. / 3, 1. / 3, 2. / 3, 0});
}

TEST(Weighting, KeepsTheLargestOfALongRowWithTiesToTheLowerColumn) {
  SparseCounts row;
  for (std::uint32_t column = 200; column-- > 0;) {
    row.columns.push_back(column);
    row.values.push_back(1 + column % 50);
  }
  row.end_row();
  SparseWeights kept =
      weigh(row, std::vector<std::uint64_t>(200, 99), {.scheme = "none", .keep = 6});
  std::ranges::sort(kept.columns);
  EXPECT_EQ(kept.columns, (std::vector<std::uint32_t>{48, 49, 98, 99, 149, 199}));
}

TEST(Svd, MatchesTheExactOneAndSpansTheSameRows) {
  constexpr std::size_t kColumns = 700, kRank = 20;
  Random random(1, "matrix");
  Matrix a(1200, kColumns);
  for (int e = 0; e < 30'000; ++e) {
    a(random.below(1200), random.below(random.below(kColumns) + 1)) += random.uniform();
  }
  const MatrixD precise = matrix_cast<double>(a);
  const auto exact = symmetric_eigen(multiply(precise, precise, Transpose::left));
  const SparseWeights sparse = sparsified<float>(a);
  for (const std::uint64_t seed : {1U, 2U}) {
    const TruncatedSvd svd = truncated_svd({&sparse, 1}, kColumns, kRank, seed, 1e-3);
    const Matrix rows = project_rows(sparse, svd.basis);
    const Matrix gram = multiply(rows, rows, Transpose::left);
    for (std::size_t i = 0; i < kRank; ++i) {
      const double value = exact.values[kColumns - 1 - i];
      const std::span<const double> vector = exact.vectors.row(kColumns - 1 - i);
      EXPECT_NEAR(svd.singular_values[i] / std::sqrt(value), 1, 1e-4);
      EXPECT_NEAR(gram(i, i) / value, 1, 1e-3);
      EXPECT_GT(
          std::abs(cosine(svd.basis.row(i), std::vector<float>(vector.begin(), vector.end()))),
          0.99);
    }
  }
}

TEST(Svd, SparseProductsEqualDenseOnes) {
  constexpr std::size_t kColumns = 500;
  Random random(1, "tiles");
  SparseWeights a;
  for (int row = 0; row < 250; ++row) {
    for (auto n = random.below(9); n-- > 0;) {
      a.columns.push_back(random.below(kColumns));
      a.values.push_back(random.below(4));
    }
    a.end_row();
  }
  Matrix x(40, kColumns);  // of whole numbers, so that the order of sums does not matter
  for (float& value : x.values()) value = random.below(5);
  Matrix dense(a.rows(), kColumns);
  for (std::size_t r = 0; r < a.rows(); ++r) {
    for (auto e = a.starts[r]; e < a.starts[r + 1]; ++e) dense(r, a.columns[e]) += a.values[e];
  }
  const Matrix projected = multiply(dense, x, Transpose::right);
  EXPECT_TRUE(project_rows(a, x) == projected);
  EXPECT_TRUE(multiply_by_gram({&a, 1}, x.view().block(0, 0, 30, kColumns)) ==
              multiply(projected.view().block(0, 0, a.rows(), 30), dense, Transpose::left));
}

TEST(Svd, GivesZerosBeyondTheRank) {
  for (const std::size_t columns : {3U, 500U}) {
    Matrix a(3, columns);
    a(0, 0) = a(1, 1) = 3;
    a(2, 1) = 4;
    const SparseWeights sparse = sparsified<float>(a);
    const TruncatedSvd svd = truncated_svd({&sparse, 1}, columns, 40, 1);
    EXPECT_NEAR(svd.singular_values[0], 5, 1e-5);
    EXPECT_NEAR(svd.singular_values[1], 3, 1e-5);
    EXPECT_EQ(svd.singular_values[2], 0);
    EXPECT_EQ(dot(svd.basis.row(39), svd.basis.row(39)), 0);
    EXPECT_NEAR(project_rows(sparse, svd.basis)(2, 0), 4, 1e-5);
  }
  EXPECT_EQ(truncated_svd({}, 50, 2, 1).singular_values, std::vector<double>(2));
}

TEST(Finishing, ScalesCentresAndJoins) {
  Matrix rows(4, 2, {4, 0, 0, 9, 0, 0, -4, 0});
  apply_exponent(rows, std::vector<double>{16, 81}, 0.5);
  center_rows(rows, 3);
  const double h = std::sqrt(0.5);
  expect_values(rows.values(), {h, -h, -h, h, 0, 0, -3 / std::sqrt(10), -1 / std::sqrt(10)});

  const Space first{StringIndex(std::vector<std::string>{"a", "b"}), Matrix(2, 1, {2, -3})};
  const Space second{StringIndex(std::vector<std::string>{"c", "a"}), Matrix(2, 1, {5, 7})};
  expect_values(join_spaces(first, second, 0.36).vectors.values(), {0.8, 0.6, -1, 0, 0, 1});
}

}  // namespace
}  // namespace syntagma
