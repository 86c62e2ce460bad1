#include "stages/vectors/counts/svd_stage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stages/corpus/corpus_sizes.hpp"
#include "store/slices.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/vectors/finishing.hpp"

namespace syntagma {
namespace {

const Key<std::string> kCountWeighting{
    "vectors.weighting", "ttest", "How counts become weights.", {.choices = weighting_schemes}};
const Key<double> kCountSmoothing{"vectors.smoothing",
                                  1,
                                  "Contexts' frequencies are raised to this power; 0.75 is common.",
                                  {.min = 0, .max = 1}};
const Key<double> kCountShift{"vectors.shift",
                              1,
                              "The logarithm of this is subtracted from PMI.",
                              {.min = 0.001, .max = 1e6}};
const Key<std::size_t> kCountKeep{"vectors.keep", 0,
                                  "So many of each row's largest weights are kept. 0 keeps all."};
const Key<bool> kCountNormalizeRows{
    "vectors.normalize_rows", true,
    "Scale rows to unit length before the SVD, as well as after it."};
const Key<double> kSingularExponent{
    "vectors.exponent", 1, "Count vectors are the rows of UΣ^exponent.", {.min = -1, .max = 2}};

bool is_projection(std::size_t round) { return SvdRounds::phase(round) == SvdRounds::Phase::after; }

/// The round whose parts have the rows of UΣ.
std::size_t svd_rows_round(const Artifact& svd) {
  return static_cast<std::size_t>(svd.result().integer("rows_round"));
}

}  // namespace

SvdStage::SvdStage(Planner& planner, const ContextStage& contexts)
    : contexts_(contexts),
      weighting_{.scheme = planner.get(kCountWeighting),
                 .keep = planner.get(kCountKeep),
                 .normalize = planner.get(kCountNormalizeRows)},
      dimensions_(planner.get(kVectorDimensions)),
      seed_(planner.get(kVectorSeed)) {
  if (weighting_uses_smoothing(weighting_.scheme))
    weighting_.smoothing = planner.get(kCountSmoothing);
  if (weighting_uses_shift(weighting_.scheme)) weighting_.shift = planner.get(kCountShift);
}

SvdRounds SvdStage::factoring() const {
  const Artifact& contexts = contexts_.artifact();
  const auto columns = cached_on_rank(contexts, "columns",
                                      [&] { return contexts.result().shape("column_sums")[0]; });
  return {artifact(), *columns, dimensions_, seed_};
}

std::size_t SvdStage::rounds() const { return factoring().rounds(); }

Lifetime SvdStage::lifetime(std::size_t round) const { return SvdRounds::lifetime(round); }

std::vector<Task> SvdStage::plan(std::size_t round) const {
  if (round > 0 && !is_projection(round)) return factoring().plan(round);
  if (round > 0 && !factoring().has_converged(round)) return {};
  return row_block_tasks(contexts_.artifact());
}

void SvdStage::run(const Task& task, H5Writer& part) const {
  if (task.round == 0) {
    skip_sync(part);
    return write_weights(part, weighted_rows(contexts_.artifact(), task));
  }
  if (!is_projection(task.round)) return factoring().run(task, part);
  part.write_matrix("rows", project(read_weights(artifact().part(task.index)), task.round));
}

void SvdStage::finish(H5Writer& result) const {
  const std::size_t round = rounds() - 1;
  const auto values = artifact().part(0, round - 1).read<double>("singular_values");
  const auto rank = std::ranges::count_if(values, [](double x) { return x > 0; });
  if (rank == 0) {
    throw InputError("no count has a positive weight",
                     "use a larger corpus, a lower vectors.shift or another vectors.weighting");
  }
  if (static_cast<std::size_t>(rank) < dimensions_) {
    warn({}, fmt::format("the weights of {} fill only {} of {} dimensions; the others are 0",
                         contexts_.artifact().stage(), rank, dimensions_));
  }
  result.write("singular_values", values);
  result.set_integer("rows_round", static_cast<std::int64_t>(round));
}

double SvdStage::expected_columns() const {
  return std::min(static_cast<double>(contexts_.most_columns()),
                  frequent_word_count(contexts_.corpus().estimate().size, 1));
}

Estimate SvdStage::estimate() const {
  const Estimate counts = contexts_.estimate();
  const auto k = static_cast<double>(dimensions_);
  const double columns = expected_columns();
  // A cell takes about two bytes in each of a few stretches.
  const double cells = std::min(counts.disk / 7, std::min(2000.0, columns / 3) * counts.size);
  const double kept = weighting_.keep > 0
                          ? std::min(cells, static_cast<double>(weighting_.keep) * counts.size)
                          : cells;
  const SvdGrain grain;
  const bool divided = grain.divides(kept, columns);
  const double blocks = expected_row_blocks(counts);
  const double weighing = (counts.disk + 16 * cells + 4 * k * counts.size) / blocks;
  const double basis = std::min(columns, 3.5 * k + 200);  // vectors of the Krylov space
  const double matrix = kept <= grain.most_kept_entries ? 8 * kept : 8 * kept / blocks;
  const double factoring = matrix + (divided ? 4 : 8) * basis * columns + 32 * basis * basis;
  const double slices =
      divided ? std::min(64.0, columns / static_cast<double>(grain.slice_columns)) : 1;
  return {.memory = std::max(weighing, factoring) + 4 * k * columns,
          .disk = 8 * kept + 4 * k * counts.size + 4 * (divided ? k + basis : k) * columns,
          .seconds = counts.disk / 1e8 + kept * k / 1e9 + k * k / 5e4,
          .knob = matrix > factoring / 2 ? "vectors.keep" : "vectors.dimensions",
          .size = counts.size,
          .width = k,
          .tasks = divided ? std::max(blocks, slices) : 1,
          .parts = blocks + std::ceil(slices)};
}

SparseWeights SvdStage::weighted_rows(const Artifact& contexts, const Task& block) const {
  return weigh(count_rows(contexts, block), load_column_sums(contexts_.artifact()), weighting_);
}

Matrix SvdStage::project(const SparseWeights& rows, std::size_t round) const {
  const auto basis = cached_on_rank(
      artifact(), "basis", [&] { return to_panels(SvdRounds::load(artifact(), round).basis); });
  return project_on_panels(rows, *basis, dimensions_);
}

Matrix SvdStage::fold_in(const Artifact& contexts, const Task& block) const {
  return project(weighted_rows(contexts, block), svd_rows_round(artifact()));
}

CountSpaceStage::CountSpaceStage(Planner& planner, const ContextStage& contexts)
    : svd_(planner.stage<SvdStage>(contexts)),
      exponent_(planner.get(kSingularExponent)),
      center_(planner.get(kVectorCenter)) {}

void CountRows::for_each_block(const Artifact& source, std::size_t round,
                               const std::function<void(const Matrix&)>& take) const {
  const auto values = svd.result().read<double>("singular_values");
  for (std::size_t p = 0, parts = source.parts(round); p < parts; ++p) {
    Matrix block = source.part(p, round).read_matrix("rows");
    apply_exponent(block, values, exponent);
    normalize_rows(block);
    take(block);
  }
}

void CountRows::for_each_fitted_block(const std::function<void(const Matrix&)>& take) const {
  for_each_block(svd, svd_rows_round(svd), take);
}

Matrix CountRows::all(std::size_t rows) const {
  const std::size_t width = svd.result().shape("singular_values")[0];
  std::vector<float> values;
  values.reserve(rows * width);
  const auto append = [&](const Matrix& block) {
    values.insert(values.end(), block.values().begin(), block.values().end());
  };
  for_each_fitted_block(append);
  const std::size_t fitted = values.size() / width;
  for_each_block(folded, 0, append);
  Matrix vectors(rows, width, std::move(values));
  if (center) center_rows(vectors, fitted);
  return vectors;
}

}  // namespace syntagma
