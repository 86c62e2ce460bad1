// What a user asks for when an artifact is exported.
#pragma once

#include <filesystem>
#include <string>

#include "syntagma/store/artifact.hpp"

namespace syntagma {

struct ExportRequest {
  std::filesystem::path output;
  std::string format;         ///< one of the exporter's
  bool expand = false;        ///< whole tensors in place of their factors
  Texts only;                 ///< the words or verbs to export; empty for all
  std::vector<Artifact> run;  ///< the artifacts of its run, if the user has picked one
};

/// Warns if the output's extension, such as .tsv or .npy, suggests another format.
void check_extension(const ExportRequest& request);

}  // namespace syntagma
