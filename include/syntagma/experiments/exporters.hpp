// Artifacts as single files for other tools.
#pragma once

#include "syntagma/store/export_request.hpp"

namespace syntagma {

/// Throws InputError if the artifact's stage has no exporter for the format. An empty format is the
/// exporter's first.
void export_artifact(const Artifact& artifact, ExportRequest request);

/// For an export that does not follow the request's `only` unless it `picks`, nor its `expand`
/// unless it `expands`.
void warn_of_ignored_flags(const ExportRequest& request, bool picks, bool expands);

}  // namespace syntagma
