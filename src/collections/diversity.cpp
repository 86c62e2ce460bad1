// The diversity of collections that are held in memory.
#include "syntagma/collections/diversity.hpp"

#include <fmt/core.h>

#include <cmath>

#include "collections/tally.hpp"
#include "kernels/wl_labels.hpp"
#include "syntagma/core/hash.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/kernels/weisfeiler_lehman.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

/// The kernel whose features stand in for those of `kind`, or nothing.
std::string_view estimator_of(const std::string& kind) {
  const std::string exact = exact_kind(lower_case(kind));
  return exact == "tk" ? "dtk" : exact == "stk0" ? "cstk0" : exact == "stk+1" ? "cstk+1" : "";
}

const Tree& tree_at(std::span<const Trees> collections, std::size_t item) {
  for (; item >= collections[0].size(); collections = collections.subspan(1))
    item -= collections[0].size();
  return collections[0][item];
}

Tally dense_tally(std::span<const Trees> collections, const Sample& sample,
                  const TreeKernel& kernel) {
  const auto for_each_block = [&](const auto& visit) {
    std::size_t first = 0;
    for (Trees rest : collections) {
      while (!rest.empty()) {
        const Trees block = rest.first(std::min(kernel.block_size(), rest.size()));
        visit(kernel.features(block), first);
        first += block.size();
        rest = rest.subspan(block.size());
      }
    }
  };
  MatrixD sums(sample.collections() + sample.splits(), kernel.feature_count());
  for_each_block(
      [&](const Matrix& rows, std::size_t first) { add_dense_sums(rows, first, sample, sums); });
  Tally tally(sample);
  for_each_block([&](const Matrix& rows, std::size_t first) {
    tally_dense(rows, first, sample, sums, tally);
  });
  tally_dense_splits(sums, sample, tally);
  return tally;
}

DiversityReport wl_report(std::span<const Trees> collections, const Sample& sample,
                          const DiversitySettings& settings) {
  std::vector<FeatureIndex> blocks;
  for (const Trees trees : collections) {
    for (FeatureIndex& block : wl_indexes(trees, settings.kernel))
      blocks.push_back(std::move(block));
  }
  Tally tally(sample);
  tally_sparse(blocks, sample, settings.fragments, tally);
  DiversityReport report = report_of(sample, {&tally, 1});
  for (const auto& [key, weight, count, item] : tally.telling) {
    report.discrepancy->fragments.push_back(
        {wl_feature_text(tree_at(collections, item), key, settings.kernel), weight, count});
  }
  return report;
}

}  // namespace

std::vector<KernelSettings> dense_replicates(const KernelSettings& kernel) {
  constexpr std::size_t kReplicates = 8;
  for (const auto& parameter : kernel_parameters()) parameter.check(kernel);
  KernelSettings settings = kernel;
  settings.normalize = true;
  if (lower_case(kernel.kind) == "wl") return {};
  if (estimator_of(kernel.kind).empty()) {
    const auto no_words = std::make_shared<Space>(Space{{}, Matrix(0, 1)});
    if (!is_approximate(kernel.kind) && make_kernel(settings, no_words)->feature_count() > 0)
      return {settings};
    throw InputError(fmt::format("diversity cannot be measured by the kernel {}", kernel.kind),
                     "use wl, tk, stk0, stk+1, add or multiply");
  }
  if (kernel.as_kelp) throw InputError("distributed trees cannot follow KeLP", "leave as_kelp out");
  settings.kind = estimator_of(kernel.kind);
  settings.repeats = 1;
  std::vector<KernelSettings> replicates(kReplicates, settings);
  for (std::size_t r = 0; r < kReplicates; ++r) replicates[r].seed = combine(kernel.seed, r);
  return replicates;
}

std::size_t telling_sample_size(const DiversitySettings& settings) {
  return settings.fragments > 0 && !estimator_of(settings.kernel.kind).empty() ? 10'000 : 0;
}

std::vector<Fragment> telling_subset_trees(Trees trees, std::size_t first_count,
                                           const DiversitySettings& settings) {
  std::vector<double> weights(first_count, 1 / static_cast<double>(first_count));
  weights.resize(trees.size(), -1 / static_cast<double>(trees.size() - first_count));
  const KernelSettings tk{.lambda = settings.kernel.lambda,
                          .tags_as_leaves = settings.kernel.tags_as_leaves};
  auto fragments = heaviest_fragments(trees, weights, tk, nullptr, settings.fragments);
  std::erase_if(fragments,
                [](const Fragment& fragment) { return std::abs(fragment.weight) < 1e-12; });
  return fragments;
}

DiversityReport measure_diversity(std::span<const Trees> collections,
                                  const DiversitySettings& settings,
                                  std::shared_ptr<const Space> words) {
  const auto replicates = dense_replicates(settings.kernel);
  std::vector<CollectionLengths> lengths;
  for (const Trees trees : collections) {
    lengths.push_back({fmt::format("collection {}", lengths.size() + 1), {}});
    for (const Tree& tree : trees) lengths.back().lengths.push_back(tree_length(tree));
  }
  const Sample sample(lengths, settings);
  if (replicates.empty()) return wl_report(collections, sample, settings);

  std::vector<Tally> tallies;
  for (const KernelSettings& kernel : replicates)
    tallies.push_back(dense_tally(collections, sample, *make_kernel(kernel, words)));
  DiversityReport report = report_of(sample, tallies);
  if (const std::size_t most = telling_sample_size(settings); most > 0 && report.discrepancy) {
    std::vector<Tree> trees;
    for (const std::size_t c : {0, 1}) {
      for (const std::size_t item : sample.spaced(c, most))
        trees.push_back(tree_at(collections, item));
    }
    report.discrepancy->fragments =
        telling_subset_trees(trees, std::min(most, sample.size(0)), settings);
  }
  return report;
}

}  // namespace syntagma
