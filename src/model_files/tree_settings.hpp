// How trees are made, as attributes of an HDF5 file.
#pragma once

#include "syntagma/model_files/models.hpp"

namespace syntagma {

void write_tree_settings(H5Writer& file, const TreeSettings& settings);
TreeSettings read_tree_settings(const H5Reader& file);

}  // namespace syntagma
