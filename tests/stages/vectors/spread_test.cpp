// The SVD and the averaging of replicas in rounds, each against the same work in one piece.
#include <cmath>

#include "stages/vectors/counts/svd_rounds.hpp"
#include "stages/vectors/paragraph/averaging.hpp"
#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/engine/execute.hpp"

namespace syntagma {
namespace {

struct SvdCase {
  std::vector<SparseWeights> blocks;
  std::size_t columns, k;

  /// `rank` distinct rows, repeated; row r is scaled by 1 + peak / (1 + r)².
  SvdCase(std::size_t columns, std::size_t k, std::size_t rank, double peak)
      : blocks(5), columns(columns), k(k) {
    for (std::size_t row = 0; row < 1500; ++row) {
      Random random(1, "row", row % rank);
      SparseWeights& block = blocks[row / 300];
      for (int e = 0; e < 20; ++e) {
        block.columns.push_back(random.below(random.below(columns) + 1));
        block.values.push_back(random.uniform() * (1 + peak / std::pow(1 + row, 2)));
      }
      block.end_row();
    }
  }
  std::uint64_t digest() const { return 0; }
};

/// Fails once, in the first task that it is given from round `fails_at` on.
class ToySvdStage : public Stage {
 public:
  static constexpr std::string_view kName = "toy-svd";
  static constexpr int kVersion = 1;
  static inline std::size_t fails_at = SIZE_MAX;

  ToySvdStage(Planner&, const SvdCase& matrix) : matrix_(matrix) {}

  std::size_t rounds() const override { return svd().rounds(); }
  Lifetime lifetime(std::size_t round) const override { return SvdRounds::lifetime(round); }
  std::vector<Task> plan(std::size_t round) const override {
    if (round == 0) return std::vector<Task>(matrix_.blocks.size());
    return SvdRounds::phase(round) == SvdRounds::Phase::after ? std::vector<Task>()
                                                              : svd().plan(round);
  }
  void run(const Task& task, H5Writer& part) const override {
    if (task.round >= fails_at && task.index == 1) throw std::runtime_error("stopped");
    task.round == 0 ? write_weights(part, matrix_.blocks[task.index]) : svd().run(task, part);
  }

 private:
  SvdRounds svd() const { return {artifact(), matrix_.columns, matrix_.k, 1, {7000, 0, 256}}; }
  const SvdCase& matrix_;
};

/// With `stop_every`, the stage is stopped and resumed after so many rounds, again and again.
TruncatedSvd svd_in_rounds(const SvdCase& matrix, std::size_t stop_every = 100'000) {
  const test::Scratch scratch;
  Graph graph(scratch.path() / "out");
  const Job job;
  Planner planner(graph, job, job.settings);
  const Stage& stage = planner.stage<ToySvdStage>(matrix);
  for (std::size_t tries = 1; tries < 100 && !stage.artifact().manifest(); ++tries) {
    ToySvdStage::fails_at = tries * stop_every;
    Failure::of([&] { execute(World(), graph, {.quiet_failures = true}); });
  }
  EXPECT_GT(stage.rounds(), 12U);
  return SvdRounds::load(stage.artifact(), stage.rounds() - 1);
}

TEST(SpreadSvd, FindsWhatOneTaskFinds) {
  // Ordinary; with steep values; of low rank; and with fewer columns than the basis would take.
  for (const SvdCase& matrix : {SvdCase(1000, 20, 1500, 0), SvdCase(1000, 20, 1500, 300),
                                SvdCase(700, 50, 37, 0), SvdCase(270, 40, 1500, 0)}) {
    SCOPED_TRACE(matrix.columns + matrix.k);
    const TruncatedSvd spread = svd_in_rounds(matrix);
    const TruncatedSvd plain = truncated_svd(matrix.blocks, matrix.columns, matrix.k, 1);
    const Matrix overlaps = multiply(spread.basis, spread.basis, Transpose::right);
    for (std::size_t i = 0; i < matrix.k; ++i) {
      const double value = plain.singular_values[i];
      EXPECT_NEAR(spread.singular_values[i], value, 1e-4 * value + 1e-7 * plain.singular_values[0])
          << i;
      for (std::size_t j = 0; j < matrix.k; ++j)
        EXPECT_NEAR(overlaps(i, j), i == j && value > 0 ? 1 : 0, 1e-4);
      if (value > 0) {
        EXPECT_GT(dot(spread.basis.row(i), plain.basis.row(i)), 0.999) << i;
      }
    }
  }
}

TEST(SpreadSvd, ResumesInAnyRoundToTheSameBits) {
  const SvdCase matrix(1000, 20, 1500, 0);
  EXPECT_TRUE(svd_in_rounds(matrix, 1).basis == svd_in_rounds(matrix).basis);
}

TEST(ReplicaExchange, MovesTouchedRowsAloneAndGivesTheAverageOfWholeReplicas) {
  constexpr std::size_t kRows = 50, kWidth = 3, kReplicas = 3;
  const test::Scratch scratch;
  const Artifact artifact(scratch.path() / "toy-1");
  const ReplicaExchange exchange(artifact, kRows, kWidth, 40);
  ASSERT_GT(exchange.slices(), 2U);
  Matrix start = test::random_matrix(kRows, kWidth, 1);
  Random random(1, "touch");
  for (const std::size_t round : {0U, 2U}) {
    Matrix expected(kRows, kWidth);
    ReplicaAverage plain(expected);
    for (std::size_t replica = 0; replica < kReplicas; ++replica) {
      PvWeights weights(kRows, kWidth);
      for (std::size_t r = 0; r < kRows; ++r) {
        weights.touched()[r] = random.below(3) == 0;
        for (std::size_t c = 0; c < kWidth; ++c)
          weights.matrix()(r, c) = weights.touched()[r] ? random.normal() : start(r, c);
      }
      plain.add(0, weights.matrix(), weights.touched());
      const bool whole = round + replica == 0;
      artifact.write_part({round, replica}, kReplicas,
                          [&](H5Writer& part) { exchange.write_replica(part, weights, whole); });
      EXPECT_EQ(artifact.part(replica, round).shape("rows")[0],
                kWidth * (whole ? kRows : std::ranges::count(weights.touched(), 1)));
    }
    std::vector<float> actual;
    for (std::size_t slice = 0; slice < exchange.slices(); ++slice) {
      artifact.write_part({round + 1, slice}, exchange.slices(), [&](H5Writer& part) {
        exchange.write_average(part, round, kReplicas, slice);
      });
      const Matrix rows = exchange.read_average(round + 1, slice);
      actual.insert(actual.end(), rows.values().begin(), rows.values().end());
    }
    EXPECT_TRUE(Matrix(kRows, kWidth, actual) == expected);
    start = expected;
  }
}

}  // namespace
}  // namespace syntagma
