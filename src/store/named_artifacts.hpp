// A result refers to other artifacts by name, so that its output folder can be moved.
#pragma once

#include <optional>

#include "syntagma/store/artifact.hpp"

namespace syntagma {

inline Artifact artifact_beside(const Artifact& artifact, const std::string& name) {
  return Artifact(artifact.folder().parent_path() / name);
}

/// The artifact that an attribute of an artifact's result names; empty if there is none.
inline std::optional<Artifact> named_artifact(const Artifact& artifact,
                                              const std::string& attribute) {
  const H5Reader result = artifact.result();
  if (!result.has_attribute(attribute)) return {};
  return artifact_beside(artifact, result.text(attribute));
}

}  // namespace syntagma
