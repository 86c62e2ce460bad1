// The diversity of collections in files, spread over ranks.
#pragma once

#include "syntagma/collections/diversity.hpp"
#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {

struct FileCollection {
  std::string name;
  std::vector<std::filesystem::path> files;
};

/// `vectors` is a path for load_given_vectors(), if the kernel reads any.
const Stage& plan_diversity(Planner& planner, const std::vector<FileCollection>& collections,
                            const TreeSettings& trees, const DiversitySettings& settings,
                            const std::filesystem::path& vectors = {});

DiversityReport load_diversity(const Artifact& diversity);

}  // namespace syntagma
