#include "stages/vectors/counts/svd_stage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stages/corpus/corpus_sizes.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/vectors/finishing.hpp"
#include "syntagma/vectors/svd.hpp"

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

enum SvdRound : std::size_t { kWeighRound, kFactorRound, kProjectRound, kSvdRounds };

SparseWeights read_weights(const H5Reader& part) {
  return {part.read<std::uint64_t>("starts"), part.read<std::uint32_t>("columns"),
          part.read<float>("values")};
}

void append_part_rows(const Artifact& artifact, std::size_t round, std::vector<float>& values) {
  for (std::size_t p = 0, parts = artifact.parts(round); p < parts; ++p) {
    const std::vector<float> block = artifact.part(p, round).read<float>("rows");
    values.insert(values.end(), block.begin(), block.end());
  }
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

std::size_t SvdStage::rounds() const { return kSvdRounds; }

Lifetime SvdStage::lifetime(std::size_t round) const {
  return round == kWeighRound ? Lifetime::stage : Lifetime::artifact;
}

std::vector<Task> SvdStage::plan(std::size_t round) const {
  return round == kFactorRound ? std::vector<Task>(1) : row_block_tasks(contexts_.artifact());
}

void SvdStage::run(const Task& task, H5Writer& part) const {
  if (task.round == kWeighRound) {
    const SparseWeights weights = weighted_rows(contexts_.artifact(), task);
    part.write("starts", weights.starts);
    part.write("columns", weights.columns);
    part.write("values", weights.values);
  } else if (task.round == kFactorRound) {
    factorize(part);
  } else {
    part.write_matrix("rows", project(read_weights(artifact().part(task.index, kWeighRound))));
  }
}

Estimate SvdStage::estimate() const {
  const Estimate index = contexts_.estimate();
  const auto k = static_cast<double>(dimensions_);
  const double columns = std::min(static_cast<double>(contexts_.most_columns()),
                                  frequent_word_count(contexts_.corpus().estimate().size, 1));
  // An index spends twelve bytes on an occurrence, which adds one or two new cells.
  const double cells = std::min(index.disk / 7, std::min(2000.0, columns / 3) * index.size);
  const double kept = weighting_.keep > 0
                          ? std::min(cells, static_cast<double>(weighting_.keep) * index.size)
                          : cells;
  const double block_cells = std::min(cells, std::clamp(cells / 24, 6e6, 3e7));
  const double weighing = std::min(index.disk / 2, 2e8) + 12 * block_cells;
  const double basis = std::min(columns, 3.5 * k + 200);  // vectors of the Krylov space
  const double factoring = 8 * kept + 8 * basis * columns + 32 * basis * basis;
  // Blocks are weighed on all ranks, and the matrix is factored on one.
  return {.memory = std::max(weighing, factoring),
          .disk = 8 * kept + 4 * k * index.size,
          .seconds = index.disk / 1e8 + kept * k / 1e9 + k * k / 5e4,
          .knob = 8 * kept > factoring / 2 ? "vectors.keep" : "vectors.dimensions",
          .size = index.size,
          .width = k,
          .tasks = factoring > 1.5 * weighing ? 1 : cells / (block_cells + 1)};
}

SparseWeights SvdStage::weighted_rows(const Artifact& contexts, const Task& block) const {
  return weigh(count_rows(contexts, block.args[0], block.args[1]),
               load_column_sums(contexts_.artifact()), weighting_);
}

void SvdStage::factorize(H5Writer& part) const {
  std::vector<SparseWeights> blocks;
  for (std::size_t p = 0, parts = artifact().parts(kWeighRound); p < parts; ++p) {
    blocks.push_back(read_weights(artifact().part(p, kWeighRound)));
  }
  const std::size_t columns = load_column_sums(contexts_.artifact()).size();
  const TruncatedSvd svd = truncated_svd(blocks, columns, dimensions_, seed_);
  const auto rank = std::ranges::count_if(svd.singular_values, [](double x) { return x > 0; });
  if (rank == 0) {
    throw InputError("no count has a positive weight",
                     "use a larger corpus, a lower vectors.shift or another vectors.weighting");
  }
  if (static_cast<std::size_t>(rank) < dimensions_) {
    warn({}, fmt::format("the weights of {} fill only {} of {} dimensions; the others are 0",
                         contexts_.artifact().stage(), rank, dimensions_));
  }
  part.write("singular_values", svd.singular_values);
  part.write_matrix("basis", svd.basis);
}

Matrix SvdStage::project(const SparseWeights& rows) const {
  const auto basis = cached_on_rank(
      artifact(), "basis", [&] { return artifact().part(0, kFactorRound).read_matrix("basis"); });
  return project_rows(rows, *basis);
}

Matrix SvdStage::fold_in(const Artifact& contexts, const Task& block) const {
  return project(weighted_rows(contexts, block));
}

CountSpaceStage::CountSpaceStage(Planner& planner, const ContextStage& contexts)
    : svd_(planner.stage<SvdStage>(contexts)),
      exponent_(planner.get(kSingularExponent)),
      center_(planner.get(kVectorCenter)) {}

Matrix CountSpaceStage::finished_rows(std::size_t rows) const {
  const std::size_t width = svd_.dimensions();
  std::vector<float> values;
  values.reserve(rows * width);
  append_part_rows(svd_.artifact(), kProjectRound, values);
  const std::size_t fitted = values.size() / width;
  append_part_rows(artifact(), 0, values);
  Matrix vectors(rows, width, std::move(values));
  apply_exponent(vectors, svd_.artifact().part(0, kFactorRound).read<double>("singular_values"),
                 exponent_);
  normalize_rows(vectors);
  if (center_) center_rows(vectors, fitted);
  return vectors;
}

}  // namespace syntagma
