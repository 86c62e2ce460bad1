// The terms of a model in HDF5, each in a group of its own.
#pragma once

#include "model_files/tree_settings.hpp"
#include "syntagma/model_files/models.hpp"

namespace syntagma {

void write_terms(H5Writer& file, std::span<const SumTerm> terms);
std::vector<SumTerm> read_terms(const H5Reader& file);

/// These two take the rest of the model as it is written or read, to share its word vectors.
void write_fitted_terms(H5Writer& file, const Model& model);
void read_fitted_terms(const H5Reader& file, Model& model);

void write_feature_rows(H5Writer& file, const std::string& name, const FeatureRows& rows);
FeatureRows read_feature_rows(const H5Reader& file, const std::string& name);

void write_scaler(H5Writer& file, const FeatureScaler& scaler);
FeatureScaler read_scaler(const H5Reader& file);

}  // namespace syntagma
