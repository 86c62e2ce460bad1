// From a finished stage "learner" to a model that needs no other artifact.
#pragma once

#include "syntagma/stages/kernels/kernel.hpp"
#include "syntagma/stages/learning/learner.hpp"

namespace syntagma {

/// An exported file, or the folder of a finished "learner". Throws InputError for anything else.
Model load_model(const std::filesystem::path& path);

/// Writes a finished "learner" as a file that needs no other.
void export_model(const Artifact& learner, const ExportRequest& request);

}  // namespace syntagma
