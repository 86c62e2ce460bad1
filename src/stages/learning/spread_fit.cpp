#include "stages/learning/spread_fit.hpp"

#include <fmt/ranges.h>

#include <numeric>

#include "engine/held.hpp"
#include "engine/task_runs.hpp"
#include "stages/learning/learner_needs.hpp"
#include "store/slices.hpp"

namespace syntagma {
namespace {

/// Work is measured by the numbers of the rows that it reads. This many take a tenth of a second.
constexpr double kLeastFitNumbers = 2e6;
constexpr double kMostFitTasks = 256;

double band_numbers(double all) { return std::clamp(all / 16, kLeastFitNumbers, 6.4e7); }

}  // namespace

bool SpreadFit::suits(const TrainingSetup& training, std::size_t subsets) {
  constexpr std::size_t kFewestExamples = 2000;
  const Splitting* splitting = training.learner->splitting;
  if (splitting == nullptr || training.ranker || training.targets->values.size() < kFewestExamples)
    return false;
  const Estimate rows = training.examples->estimate();
  return rows.size * rows.width >= 2 * kLeastFitNumbers &&
         subsets * splitting->pieces(*training.targets).size() > 1;
}

Estimate SpreadFit::estimate(const TrainingSetup& training, std::size_t subsets) {
  constexpr double kSvmBytesPerNumber = 21, kSvmCacheBytes = 2e8;
  const Estimate rows = training.examples->estimate();
  const double numbers = rows.size * rows.width;
  const bool spread = suits(training, subsets);
  const double band = spread ? std::min(numbers, band_numbers(numbers)) : numbers;
  Estimate estimate{.seconds = 1e-7 * numbers * static_cast<double>(subsets), .knob = rows.knob};
  if (training.learner->reads_features) {
    estimate.memory = (spread ? 4 * numbers : 0) + kExampleBytesPerNumber * band +
                      4 * rows.width * static_cast<double>(training.targets->classes.size());
  } else {
    const auto side =
        spread ? static_cast<double>(largest_svm_problem(*training.targets)) : rows.size;
    estimate.memory =
        std::max(kSvmBytesPerNumber * side * side + std::min(kSvmCacheBytes, side * side),
                 kExampleBytesPerNumber * band);
    if (side < rows.size) estimate.disk = 4 * numbers;
  }
  if (spread) {
    estimate.tasks = static_cast<double>(
        subsets * training.learner->splitting->pieces(*training.targets).size());
  }
  return estimate;
}

SpreadFit::SpreadFit(Artifact artifact, const TrainingSetup& training, std::vector<Subset> subsets)
    : artifact_(std::move(artifact)),
      training_(training),
      splitting_(*training.learner->splitting),
      subsets_(std::move(subsets)),
      pieces_(splitting_.pieces(*training.targets)),
      members_(class_members(*training.targets)),
      width_(static_cast<std::size_t>(training.examples->estimate().width)) {
  const std::size_t count = training.targets->values.size();
  const auto band = static_cast<std::size_t>(band_numbers(static_cast<double>(count * width_)));
  bands_ = Blocks::of(count, band / width_ + 1);
}

// The items of kPieceRound are each piece's subsets in turn, so that a rank loads a piece once.
std::vector<Task> SpreadFit::plan(std::size_t round) const {
  if (round == kRegroupRound) return std::vector<Task>(pieces_[0].empty() ? 0 : bands_.count());
  std::vector<double> costs;
  for (const Subset& classes : pieces_) {
    std::size_t side = 0;
    for (const auto own : classes) side += members_[own].size();
    costs.insert(costs.end(), subsets_.size(),
                 static_cast<double>(classes.empty() ? bands_.size * width_ : side * side));
  }
  const double all = std::accumulate(costs.begin(), costs.end(), 0.0);
  return runs_of(costs, std::max(kLeastFitNumbers, all / kMostFitTasks));
}

void SpreadFit::run(const Task& task, H5Writer& part) const {
  if (task.round == kPieceRound) return train_pieces(task, part);
  const std::size_t first = bands_.begin(task.index);
  const ClassBlocks blocks(
      Examples(training_.examples->artifact()).rows(first, bands_.rows(task.index)), first,
      members_);
  write_slices<float>(part, "blocks", blocks.values, blocks.starts);
  skip_sync(part);
}

Matrix SpreadFit::gram_of(const Subset& classes, std::size_t size) const {
  Matrix gram(size, size);
  for (std::size_t band = 0; band < bands_.count(); ++band) {
    const SlicedPart blocks(artifact_, {kRegroupRound, band});
    std::size_t top = 0;
    for (const auto down : classes) {
      const Subset& rows = members_[down];
      const auto above = static_cast<std::size_t>(
          std::ranges::lower_bound(rows, bands_.begin(band)) - rows.begin());
      std::size_t left = 0;
      for (const auto across : classes) {
        const auto block = blocks.read<float>("blocks", down * members_.size() + across);
        const std::size_t width = members_[across].size();
        for (std::size_t r = 0; r * width < block.size(); ++r)
          std::copy_n(&block[r * width], width, &gram(top + above + r, left));
        left += width;
      }
      top += rows.size();
    }
  }
  return gram;
}

PieceTrainer SpreadFit::prepare(const Subset& classes) const {
  Subset examples;
  for (const auto own : classes)
    examples.insert(examples.end(), members_[own].begin(), members_[own].end());
  if (!classes.empty()) return splitting_.prepare(gram_of(classes, examples.size()), examples);

  const Examples stored(training_.examples->artifact());
  Matrix rows;
  for (std::size_t band = 0; band < bands_.count(); ++band) {
    const Matrix some = stored.rows(bands_.begin(band), bands_.rows(band));
    if (band == 0) rows = Matrix(bands_.size, some.cols());
    std::ranges::copy(some.values(), &rows(bands_.begin(band), 0));
  }
  return splitting_.prepare(std::move(rows), all_examples(bands_.size));
}

void SpreadFit::train_pieces(const Task& task, H5Writer& part) const {
  MachinePiece all;
  Numbers offsets;
  std::vector<std::size_t> sizes;  // of each item's support and weights
  for (std::size_t item = task.args[0]; item < task.args[1]; ++item) {
    const std::size_t piece = item / subsets_.size();
    const Subset& classes = pieces_[piece];
    const auto train = held_on_rank(artifact_, fmt::to_string(fmt::join(classes, " ")),
                                    [&] { return prepare(classes); });
    const MachinePiece trained =
        (*train)(piece, *training_.targets, subsets_[item % subsets_.size()], training_.options,
                 training_.seed);
    all.support.insert(all.support.end(), trained.support.begin(), trained.support.end());
    all.weights.insert(all.weights.end(), trained.weights.begin(), trained.weights.end());
    offsets.push_back(trained.offset);
    sizes.insert(sizes.end(), {trained.support.size(), trained.weights.size()});
  }
  part.write("support", all.support);
  part.write("weights", all.weights);
  part.write("offsets", offsets);
  part.write("sizes", sizes);
}

std::vector<Machine> SpreadFit::machines() const {
  std::vector<std::vector<MachinePiece>> by_subset(subsets_.size());
  for (std::size_t p = 0, item = 0, parts = plan(kPieceRound).size(); p < parts; ++p) {
    const H5Reader part = artifact_.part(p, kPieceRound);
    const auto sizes = part.read<std::size_t>("sizes");
    const auto all_support = part.read<std::uint32_t>("support");
    const auto all_weights = part.read<double>("weights");
    const std::uint32_t* support = all_support.data();
    const double* weights = all_weights.data();
    const std::size_t* size = sizes.data();
    for (const double offset : part.read<double>("offsets")) {
      by_subset[item++ % subsets_.size()].push_back(
          {{support, support + size[0]}, {weights, weights + size[1]}, offset});
      support += *size++;
      weights += *size++;
    }
  }
  std::vector<Machine> machines;
  for (std::size_t s = 0; s < subsets_.size(); ++s)
    machines.push_back(splitting_.join(*training_.targets, subsets_[s], by_subset[s]));
  return machines;
}

}  // namespace syntagma
