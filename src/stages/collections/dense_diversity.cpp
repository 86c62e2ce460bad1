// The stage "dense-diversity". A task has a range of trees and one replicate of their features. The
// first round sums these, and the second makes them again and compares each with the sums.
#include "stages/collections/diversity_stages.hpp"
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

class DenseDiversityStage : public Stage {
 public:
  static constexpr std::string_view kName = "dense-diversity";
  static constexpr int kVersion = 1;

  DenseDiversityStage(Planner&, DiversityRequest request, const Stage& trees, const Stage* words)
      : request_(std::move(request)),
        replicates_(dense_replicates(request_.settings.kernel)),
        trees_(trees),
        words_(words) {}

  std::size_t rounds() const override { return 2; }
  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

  std::vector<Task> plan(std::size_t) const override {
    sample();  // refuses too few trees, once
    return std::vector<Task>(replicates_.size() * ranges().count());
  }

  void run(const Task& task, H5Writer& part) const override {
    const Blocks all = ranges();
    const std::size_t replicate = task.index / all.count(), range = task.index % all.count();
    const auto kernel =
        make_kernel(replicates_[replicate], words_ ? load_space(words_->artifact()) : nullptr);
    const auto items = sample();
    const Blocks blocks = Blocks::of(all.rows(range), std::min(kernel->block_size(), kBlockTrees));
    const auto for_each_block = [&](const auto& visit) {
      for (std::size_t b = 0; b < blocks.count(); ++b) {
        const std::size_t first = all.begin(range) + blocks.begin(b);
        visit(kernel->features(trees_.load(first, blocks.rows(b))), first);
      }
    };
    if (task.round == 0) {
      MatrixD sums(items->collections() + items->splits(), kernel->feature_count());
      for_each_block([&](const Matrix& rows, std::size_t first) {
        add_dense_sums(rows, first, *items, sums);
      });
      return part.write_matrix("sums", sums);
    }
    const MatrixD sums = total(replicate, items->collections());
    Tally tally(*items);
    for_each_block([&](const Matrix& rows, std::size_t first) {
      tally_dense(rows, first, *items, sums, tally);
    });
    const auto own = [&](const std::vector<double>& values) {
      return values.empty() ? std::span(values)
                            : std::span(values).subspan(all.begin(range), all.rows(range));
    };
    part.write("shared", own(tally.shared));
    part.write("self", own(tally.self));
  }

  void finish(H5Writer& result) const override {
    const auto items = sample();
    const Blocks all = ranges();
    std::vector<Tally> tallies(replicates_.size(), Tally(*items));
    for (std::size_t r = 0; r < tallies.size(); ++r) {
      for (std::size_t range = 0; range < all.count(); ++range) {
        const H5Reader part = artifact().part(r * all.count() + range, 1);
        std::ranges::copy(part.read<double>("shared"), &tallies[r].shared[all.begin(range)]);
        if (items->splits() > 0)
          std::ranges::copy(part.read<double>("self"), &tallies[r].self[all.begin(range)]);
      }
      tally_dense_splits(total(r, items->collections() + items->splits()), *items, tallies[r]);
    }
    DiversityReport report = report_of(*items, tallies);
    if (report.discrepancy) report.discrepancy->fragments = telling(*items);
    write_diversity(result, report);
  }

  Estimate estimate() const override {
    const TreeCounts all = TreeCounts::of(trees_), block = all.block(kBlockTrees);
    const bool two = request_.collections.size() == 2, estimated = replicates_.size() > 1;
    const auto replicates = static_cast<double>(replicates_.size());
    const double width = estimated || words_ == nullptr
                             ? static_cast<double>(replicates_[0].dimensions)
                             : words_->estimate().width;
    const double sums = two ? 8 * width * static_cast<double>(request_.settings.permutations) : 0;
    const double encoding =
        estimated ? 4 * width * (words_ != nullptr ? 1.3 : 0.3) * block.words : 0;
    const double shown =
        two ? std::min(1.0, 2 * static_cast<double>(telling_sample_size(request_.settings)) /
                                (all.trees + 1))
            : 0;
    return {.memory = loaded_bytes(words_) + request_.sample_bytes(all.trees, replicates) + sums +
                      std::max(block.bytes() + 12 * width * block.trees + encoding,
                               1.3 * shown * all.bytes()),
            .disk = replicates * (16 * all.trees + kRanges * sums),
            .seconds = replicates * 1e-8 * width * all.words,
            .knob = estimated ? "kernel.dimensions" : "",
            .tasks = replicates * std::min<double>(kRanges, all.blocks(kBlockTrees))};
  }

 private:
  /// Each range writes its sums for every permutation, so there are few.
  static constexpr std::size_t kRanges = 32, kBlockTrees = 1024;

  Blocks ranges() const {
    return Blocks::of(trees_.size(), std::max(kBlockTrees, trees_.size() / kRanges + 1));
  }

  std::shared_ptr<const Sample> sample() const {
    return request_.sample(artifact(), [&](std::size_t file) {
      return load_tree_lengths(trees_.source->artifact(), file);
    });
  }

  /// The first `rows` of a replicate's sums.
  MatrixD total(std::size_t replicate, std::size_t rows) const {
    MatrixD sums;
    for (std::size_t range = 0, count = ranges().count(); range < count; ++range) {
      const H5Reader part = artifact().part(replicate * count + range, 0);
      const MatrixD own = part.read_block<double>("sums", 0, 0, rows, part.shape("sums").at(1));
      if (range == 0) sums = {rows, own.cols()};
      for (std::size_t i = 0; i < own.values().size(); ++i) sums.values()[i] += own.values()[i];
    }
    return sums;
  }

  std::vector<Fragment> telling(const Sample& items) const {
    const std::size_t most = telling_sample_size(request_.settings);
    if (most == 0) return {};
    std::vector<std::size_t> chosen = items.spaced(0, most);
    std::ranges::copy(items.spaced(1, most), std::back_inserter(chosen));
    const auto trees = trees_.select(chosen);
    return telling_subset_trees(trees, std::min(most, items.size(0)), request_.settings);
  }

  DiversityRequest request_;
  std::vector<KernelSettings> replicates_;
  TreeSlice trees_;
  const Stage* words_;
};

}  // namespace

const Stage& plan_dense_diversity(Planner& planner, const DiversityRequest& request,
                                  const Stage& trees, const Stage* words) {
  return planner.stage<DenseDiversityStage>(request, trees, words);
}

}  // namespace syntagma
