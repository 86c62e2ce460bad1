// A kernel applied to stored trees, spread over ranks. `kernel` is a stage of plan_kernel().
#pragma once

#include "syntagma/stages/kernels/kernel.hpp"
#include "syntagma/store/export_request.hpp"

namespace syntagma {

/// The stage "gram": k(rows[i], columns[j]), a tile to a task. Between a slice and itself only the
/// lower tiles are computed. Normalized values are stored as floats, others as doubles.
const Stage& plan_gram(Planner& planner, const Stage& kernel, const TreeSlice& rows,
                       const TreeSlice& columns);

/// Rows and columns of a finished "gram" or "features".
Shape matrix_shape(const Artifact& artifact);

/// Any block of a finished "gram", or all of it.
template <class T = float>
BasicMatrix<T> load_gram_block(const Artifact& gram, std::size_t row, std::size_t column,
                               std::size_t height, std::size_t width);
Matrix load_gram(const Artifact& gram);

/// The stage "pair-values": k(a[i], b[i]) for two slices of one length.
const Stage& plan_pair_values(Planner& planner, const Stage& kernel, const TreeSlice& a,
                              const TreeSlice& b);
std::vector<double> load_pair_values(const Artifact& pair_values);

/// The stage "features": a row for each tree. It fails with InputError if the kernel has none.
const Stage& plan_features(Planner& planner, const Stage& kernel, const TreeSlice& trees);
Matrix load_features(const Artifact& features, std::size_t row, std::size_t height);
Matrix load_features(const Artifact& features);

/// Writes a finished "gram" or "features" as one file, a band of rows at a time: "hdf5" (/gram or
/// /features), "tsv", or "libsvm" (for a Gram matrix, as a precomputed kernel).
void export_matrix(const Artifact& artifact, const ExportRequest& request);

}  // namespace syntagma
