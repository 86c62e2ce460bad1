#include "stages/vectors/counts/svd_rounds.hpp"

#include <algorithm>
#include <numeric>

#include "engine/task_runs.hpp"
#include "store/slices.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kPhases = 6, kMostSvdTasks = 64;

std::size_t step_of(std::size_t round) { return (round - 1) / kPhases; }

}  // namespace

void write_weights(H5Writer& part, const SparseWeights& block) {
  part.write("starts", block.starts);
  part.write("columns", block.columns);
  part.write("values", block.values);
}

SparseWeights read_weights(const H5Reader& part) {
  return {part.read<std::uint64_t>("starts"), part.read<std::uint32_t>("columns"),
          part.read<float>("values")};
}

double SvdGrain::entries_per_product(double entries, double columns) const {
  return std::max({least_entries, entries_per_column * columns, entries / kMostSvdTasks});
}

bool SvdGrain::divides(double entries, double columns) const {
  return entries >= 3 * least_entries || columns >= 4 * static_cast<double>(slice_columns);
}

SvdRounds::SvdRounds(Artifact artifact, std::size_t columns, std::size_t k, std::uint64_t seed,
                     SvdGrain grain)
    : artifact_(std::move(artifact)),
      columns_(columns),
      k_(k),
      seed_(seed),
      grain_(grain),
      width_((columns + kPanelWidth - 1) / kPanelWidth * kPanelWidth) {
  const std::size_t count = std::min(kMostSvdTasks, (width_ - 1) / grain.slice_columns + 1);
  slice_ = ((width_ / kPanelWidth - 1) / count + 1) * kPanelWidth;
}

SvdRounds::Phase SvdRounds::phase(std::size_t round) {
  return static_cast<Phase>((round - 1) % kPhases);
}

PartId SvdRounds::part_of(std::size_t step, Phase phase, std::size_t index) {
  return {1 + step * kPhases + static_cast<std::size_t>(phase), index};
}

Lifetime SvdRounds::lifetime(std::size_t round) {
  if (round == 0) return Lifetime::stage;
  if (phase(round) <= Phase::measure) return Lifetime::next_round;
  return phase(round) <= Phase::test ? Lifetime::stage : Lifetime::artifact;
}

std::size_t SvdRounds::rounds() const {
  const std::vector<PartId> parts = artifact_.existing_parts();
  const std::size_t last = parts.empty() ? 0 : parts.back().round;
  if (last == 0) return 1 + kPhases;
  if (phase(last) >= Phase::basis) return part_of(step_of(last), Phase::after, 0).round + 1;
  return std::max(last + 2 * kPhases, 3 * first_test_size(k_) / 2 / kPanelWidth * kPhases);
}

const SvdRounds::Memory& SvdRounds::memory() const {
  return *cached_on_rank(artifact_, "rounds", [&] {
    std::vector<double> sizes;
    for (std::size_t b = 0, blocks = artifact_.parts(0); b < blocks; ++b)
      sizes.push_back(static_cast<double>(SlicedPart(artifact_, {0, b}).length("values")));
    const double entries = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    const auto columns = static_cast<double>(columns_);
    Memory made{.row_blocks = sizes.size(), .keeps_blocks = entries <= grain_.most_kept_entries};
    if (grain_.divides(entries, columns))
      made.products = runs_of(sizes, grain_.entries_per_product(entries, columns));
    return made;
  });
}

bool SvdRounds::has_converged(std::size_t round) const {
  if (memory().products.empty()) return true;
  const std::size_t step = step_of(round);
  return progress_after(step).to_test &&
         artifact_.part(0, part_of(step, Phase::test, 0).round).has("weights");
}

std::vector<Task> SvdRounds::plan(std::size_t round) const {
  const std::size_t step = step_of(round);
  const std::vector<Task>& products = memory().products;
  if (products.empty()) return std::vector<Task>(phase(round) == Phase::basis ? 1 : 0);
  switch (phase(round)) {
    case Phase::multiply:
      return step > 0 && progress_before(step).passes == 0 ? products : std::vector<Task>();
    case Phase::test:
      return std::vector<Task>(progress_after(step).to_test ? 1 : 0);
    case Phase::basis:
      return std::vector<Task>(has_converged(round) ? slices() : 0);
    default:
      return std::vector<Task>(slices());
  }
}

void SvdRounds::run(const Task& task, H5Writer& part) const {
  const std::size_t step = step_of(task.round);
  if (phase(task.round) == Phase::basis) return write_basis(step, task.index, part);
  skip_sync(part);
  if (phase(task.round) == Phase::multiply) return multiply_blocks(step, task, part);
  if (phase(task.round) == Phase::measure) return measure(step, task.index, part);
  if (phase(task.round) == Phase::orthonormal) return make_orthonormal(step, task.index, part);
  test(step, part);
}

TruncatedSvd SvdRounds::load(const Artifact& artifact, std::size_t after) {
  std::vector<H5Reader> slices;
  std::size_t columns = 0, first = 0;
  for (std::size_t s = 0, count = artifact.parts(after - 1); s == 0 || s < count; ++s)
    columns += slices.emplace_back(artifact.part(s, after - 1)).shape("basis")[1];
  TruncatedSvd svd{slices[0].read<double>("singular_values")};
  svd.basis = Matrix(svd.singular_values.size(), columns);
  for (const H5Reader& slice : slices) {
    const Matrix block = slice.read_matrix("basis");
    for (std::size_t i = 0; i < block.rows(); ++i)
      std::ranges::copy(block.row(i), &svd.basis(i, first));
    first += block.cols();
  }
  fix_signs(svd.basis);
  return svd;
}

}  // namespace syntagma
