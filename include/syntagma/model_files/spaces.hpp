// Spaces in HDF5.
#pragma once

#include "syntagma/core/space.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma {

/// Writes a matrix, and labels for its rows, under these names.
void write_space(H5Writer& file, const Space& space, const std::string& vectors = "vectors",
                 const std::string& labels = "labels");
Space read_space(const H5Reader& file, const std::string& vectors = "vectors",
                 const std::string& labels = "labels");

/// The encoder of a space's words or of a model's phrases, as a table of one row.
void write_encoder_name(H5Writer& file, const EncoderName& name,
                        const std::string& table = "encoder");
std::optional<EncoderName> read_encoder_name(const H5Reader& file,
                                             const std::string& table = "encoder");

}  // namespace syntagma
