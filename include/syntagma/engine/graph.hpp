// The distinct stages of a job, parents first.
#pragma once

#include <unordered_map>

#include "syntagma/engine/stage.hpp"
#include "syntagma/job/settings.hpp"
#include "syntagma/job/sources.hpp"

namespace syntagma {

struct StageNode {
  std::unique_ptr<Stage> stage;
  std::string_view name;
  std::vector<std::uint32_t> parents;
  /// The keys that it read, each with its value in TOML.
  std::vector<std::pair<std::string, std::string>> settings;
  std::vector<Source> sources;  ///< the files that are in its key
};

class Graph {
 public:
  /// Artifacts go to `out`/artifacts.
  explicit Graph(std::filesystem::path out) : out_(std::move(out)) {}

  const std::filesystem::path& out() const { return out_; }
  const std::vector<StageNode>& nodes() const { return nodes_; }
  SourceIndex& sources() { return sources_; }
  const SourceIndex& sources() const { return sources_; }

  /// The place in nodes() of the stage with this key.
  std::optional<std::uint32_t> find(std::uint64_t digest) const;
  std::uint32_t add(std::uint64_t digest, StageNode node);

  /// Values that the runs share; see Planner::once.
  std::shared_ptr<const void>& shared(std::uint64_t digest) { return shared_[digest]; }

  double planning_seconds = 0;  ///< on rank 0, with the hashing of sources

 private:
  std::filesystem::path out_;
  std::vector<StageNode> nodes_;
  std::unordered_map<std::uint64_t, std::uint32_t> by_digest_;
  std::unordered_map<std::uint64_t, std::shared_ptr<const void>> shared_;
  SourceIndex sources_;
};

}  // namespace syntagma
