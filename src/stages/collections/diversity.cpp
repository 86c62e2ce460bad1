#include "stages/collections/diversity_stages.hpp"

namespace syntagma {

std::uint64_t DiversityRequest::digest() const {
  std::uint64_t hash = combine(HashedKernel{settings.kernel}.digest(), settings.match_lengths);
  for (const FileCollection& collection : collections)
    hash = combine(hash, collection.files.size());
  return combine(combine(hash, settings.permutations), settings.fragments);
}

std::shared_ptr<const Sample> DiversityRequest::sample(const Artifact& stage,
                                                       const Lengths& lengths) const {
  return cached_on_rank(stage, "sample", [&] {
    std::vector<CollectionLengths> all;
    std::size_t file = 0;
    for (const FileCollection& collection : collections) {
      all.push_back({collection.name, {}});
      for (const std::size_t end = file + collection.files.size(); file < end; ++file)
        std::ranges::copy(lengths(file), std::back_inserter(all.back().lengths));
    }
    return Sample(all, settings);
  });
}

double DiversityRequest::sample_bytes(double trees, double tallies) const {
  const double test =
      collections.size() == 2 ? 8 * tallies + static_cast<double>(settings.permutations) / 8 : 0;
  return trees * (24 + 8 * tallies + test);
}

const Stage& plan_diversity(Planner& planner, const std::vector<FileCollection>& collections,
                            const TreeSettings& trees, const DiversitySettings& settings,
                            const std::filesystem::path& vectors) {
  const DiversityRequest request{collections, settings};
  TreeFiles files{{}, trees};
  for (const FileCollection& collection : collections)
    files.paths.insert(files.paths.end(), collection.files.begin(), collection.files.end());
  if (dense_replicates(settings.kernel).empty()) {
    return plan_sparse_diversity(
        planner, request,
        planner.stage<FeatureBlocksStage>(files, HashedKernel{settings.kernel}, false));
  }
  const Stage& source = plan_tree_files(planner, files.paths, trees);
  const bool smoothed = (kernel_reads(settings.kernel.kind) & kReadsVectors) != 0;
  return plan_dense_diversity(
      planner, request, source,
      smoothed ? &plan_given_vectors(planner, vectors, {&source}) : nullptr);
}

void write_diversity(H5Writer& result, const DiversityReport& report) {
  Numbers cells;
  for (const auto& [trees, value, low, high, mean_words] : report.collections)
    cells.insert(cells.end(), {static_cast<double>(trees), value, low, high, mean_words});
  result.write("collections", cells, {report.collections.size(), 5});
  if (!report.discrepancy) return;
  result.write("discrepancy",
               Numbers{report.discrepancy->mmd_squared, report.discrepancy->p_value});
  Texts texts;
  cells.clear();
  for (const Fragment& fragment : report.discrepancy->fragments) {
    texts.push_back(fragment.text);
    cells.insert(cells.end(), {fragment.weight, static_cast<double>(fragment.count)});
  }
  result.write_strings("fragments", texts);
  result.write("weights", cells, {texts.size(), 2});
}

DiversityReport load_diversity(const Artifact& diversity) {
  const H5Reader result = diversity.result();
  DiversityReport report;
  const MatrixD rows = result.read_matrix<double>("collections");
  for (std::size_t c = 0; c < rows.rows(); ++c) {
    report.collections.push_back(
        {static_cast<std::size_t>(rows(c, 0)), rows(c, 1), rows(c, 2), rows(c, 3), rows(c, 4)});
  }
  if (!result.has("discrepancy")) return report;
  const auto test = result.read<double>("discrepancy");
  auto& fragments = report.discrepancy.emplace(Discrepancy{test.at(0), test.at(1), {}}).fragments;
  const MatrixD weights = result.read_matrix<double>("weights");
  for (const std::string& text : result.read_strings("fragments")) {
    const auto row = weights.row(fragments.size());
    fragments.push_back({text, row[0], static_cast<std::size_t>(row[1])});
  }
  return report;
}

}  // namespace syntagma
