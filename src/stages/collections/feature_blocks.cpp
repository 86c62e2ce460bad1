#include "stages/collections/feature_blocks.hpp"

#include "collections/indexed_features.hpp"
#include "store/slices.hpp"
#include "syntagma/syntax/morphology.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {

std::uint64_t HashedKernel::digest() const {
  return hash_parameters(kernel_parameters(), settings, 0);
}

FeatureBlocksStage::FeatureBlocksStage(Planner& planner, TreeFiles files,
                                       const HashedKernel& kernel, bool records)
    : settings_(std::move(files.settings)),
      kernel_(kernel.settings),
      records_(records),
      lemma_files_(lemma_files()) {
  for (const auto& file : lemma_files_) planner.file(file);
  for (const auto& path : files.paths) sources_.push_back(planner.file_or_pipe(path));
}

bool FeatureBlocksStage::reads(const Task& task, const std::filesystem::path& file) const {
  return file == sources_[task.index].path || std::ranges::count(lemma_files_, file) > 0;
}

std::vector<Task> FeatureBlocksStage::plan(std::size_t) const {
  std::vector<Task> tasks;
  for (const Source& source : sources_) tasks.push_back({1 + expected_tree_words(source)});
  return tasks;
}

void FeatureBlocksStage::run(const Task& task, H5Writer& part) const {
  FeatureIndexer indexer;
  std::vector<TreeRecord> records;
  std::vector<std::uint32_t> lengths;
  std::vector<std::uint64_t> trees, bytes;
  const auto write_block = [&] {
    const FeatureIndex index = indexer.finish();
    write_feature_block(part, std::to_string(trees.size()), index, std::exchange(records, {}));
    trees.push_back(index.trees());
    bytes.push_back(12 * index.keys.size() + 4 * index.postings.size());
  };
  const bool exact = index_is_exact(kernel_);
  read_noted_trees(
      sources_[task.index].path, settings_, [&](const Tree& tree, const TreeNotes& notes) {
        add_indexed_features(tree, kernel_, indexer);
        lengths.push_back(tree_length(tree));
        if (records_)
          records.push_back({notes.id, text_of(tree, notes), exact ? "" : tree_skeleton(tree)});
        if (indexer.full()) write_block();
      });
  if (indexer.trees() > 0) write_block();
  write_slice(part, "lengths", lengths);
  write_slice(part, "trees", trees);
  write_slice(part, "bytes", bytes);
  skip_sync(part);
}

void FeatureBlocksStage::finish(H5Writer& result) const {
  std::vector<std::uint32_t> lengths;
  std::vector<std::uint64_t> files, trees, bytes;
  for (std::size_t file = 0; file < sources_.size(); ++file) {
    const SlicedPart part(artifact(), {0, file});
    std::ranges::copy(part.read<std::uint32_t>("lengths"), std::back_inserter(lengths));
    std::ranges::copy(part.read<std::uint64_t>("trees"), std::back_inserter(trees));
    std::ranges::copy(part.read<std::uint64_t>("bytes"), std::back_inserter(bytes));
    files.resize(trees.size(), file);
  }
  result.write("lengths", lengths);
  result.write("file", files);
  result.write("trees", trees);
  result.write("bytes", bytes);
}

Estimate FeatureBlocksStage::estimate() const {
  constexpr double kBlockWords = 4e5;
  double words = 0, most = 0;
  for (const Source& source : sources_) {
    words += expected_tree_words(source);
    most = std::max(most, expected_tree_words(source));
  }
  // Lexical trees have three nodes for each word, and far more distinct features.
  const double size = settings_.projection == Projection::dependency ? 1 : 3;
  return {.memory = 100 * std::min(size * most, 2 * kBlockWords) + 8 * words / kWordsPerTree,
          .disk = (records_ ? 25 : 15) * size * words,
          .seconds = 5e-7 * size * words,
          .size = words / kWordsPerTree,
          .tasks = static_cast<double>(sources_.size()),
          .parts = static_cast<double>(sources_.size())};
}

void FeatureBlocksStage::for_each_block(const Visit& visit) const {
  const auto files = artifact().result().read<std::uint64_t>("file");
  for (std::size_t b = 0; b < files.size();) {
    const std::size_t file = files[b];
    const SlicedPart part(artifact(), {0, file});
    for (const std::size_t first = b; b < files.size() && files[b] == file; ++b)
      visit(part.file(), std::to_string(b - first), file);
  }
}

std::vector<std::size_t> FeatureBlocksStage::file_sizes() const {
  const H5Reader result = artifact().result();
  const auto files = result.read<std::uint64_t>("file"),
             trees = result.read<std::uint64_t>("trees");
  std::vector<std::size_t> sizes(sources_.size());
  for (std::size_t b = 0; b < files.size(); ++b) sizes[files[b]] += trees[b];
  return sizes;
}

}  // namespace syntagma
