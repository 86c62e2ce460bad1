// The features of wl as one file.
#pragma once

#include "syntagma/kernels/kernel.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/store/export_request.hpp"

namespace syntagma {

/// A row for each of `rows`, and a column for each feature of `training`; both are finished stages
/// of plan_tree_files(). "hdf5" has compressed rows under /features, and "libsvm" the same entries.
void export_wl_features(const Stage& rows, const Stage& training, const KernelSettings& kernel,
                        const ExportRequest& request);

}  // namespace syntagma
