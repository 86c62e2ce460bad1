// Kernels in HDF5.
#pragma once

#include "syntagma/models/kernel_model.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma {

/// A whole model, word vectors included, under the group "kernel" of any file. A parameter that
/// a file lacks has its default.
void write_kernel_model(H5Writer& file, const KernelModel& model);
KernelModel read_kernel_model(const H5Reader& file);

}  // namespace syntagma
