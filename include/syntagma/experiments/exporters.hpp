// Artifacts as single files for other tools.
#pragma once

#include "syntagma/store/export_request.hpp"

namespace syntagma {

/// Throws InputError if the artifact's stage has no exporter for the format. An empty format is the
/// exporter's first.
void export_artifact(const Artifact& artifact, ExportRequest request);

}  // namespace syntagma
