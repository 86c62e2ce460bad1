// Artifacts as single files for other tools.
#pragma once

#include "syntagma/store/artifact.hpp"

namespace syntagma {

struct ExportRequest {
  std::filesystem::path output;
  std::string format;   ///< one of the exporter's
  bool expand = false;  ///< whole tensors in place of their factors
  Texts only;           ///< the words or verbs to export; empty for all
};

/// Throws InputError if the artifact's stage has no exporter for the format. An empty format is the
/// exporter's first.
void export_artifact(const Artifact& artifact, ExportRequest request);

}  // namespace syntagma
