// The stage "feature-blocks": a user's files straight to the features of an index, a file to a
// task.
#pragma once

#include "stages/collections/stored_blocks.hpp"
#include "stages/kernels/tree_files.hpp"
#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

/// As a stage's argument.
struct HashedKernel {
  KernelSettings settings;
  std::uint64_t digest() const;
};

/// Block b of a file is the group "b" of its part. The result has the "lengths" of all trees, and
/// the "file", "trees" and "bytes" of each block.
class FeatureBlocksStage : public Stage {
 public:
  static constexpr std::string_view kName = "feature-blocks";
  static constexpr int kVersion = 1;

  FeatureBlocksStage(Planner& planner, TreeFiles files, const HashedKernel& kernel, bool records);

  bool reads(const Task& task, const std::filesystem::path& file) const override;
  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  void finish(H5Writer& result) const override;
  /// Its size is in trees.
  Estimate estimate() const override;

  const TreeSettings& tree_settings() const { return settings_; }
  const std::vector<Source>& sources() const { return sources_; }

  /// Of the finished stage: calls `visit` with each block's part, its name there and its file.
  using Visit = std::function<void(const H5Reader&, const std::string&, std::size_t file)>;
  void for_each_block(const Visit& visit) const;
  /// The number of trees in each file.
  std::vector<std::size_t> file_sizes() const;

 private:
  TreeSettings settings_;
  KernelSettings kernel_;
  bool records_;
  std::vector<Source> sources_;
  std::vector<std::filesystem::path> lemma_files_;
};

}  // namespace syntagma
