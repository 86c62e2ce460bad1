// Trained models and their pieces in HDF5.
#pragma once

#include "syntagma/model_files/kernels.hpp"
#include "syntagma/models/model.hpp"

namespace syntagma {

/// Writes a file that needs no other.
void save_model(const std::filesystem::path& path, const Model& model);
/// Empty if `path` is not a file of save_model(). Throws InputError for a newer format.
std::optional<Model> open_model(const std::filesystem::path& path);

void write_model(H5Writer& file, const Model& model);
Model read_model(const H5Reader& file);
Machine read_machine(const H5Reader& file);

void write_example_view(H5Writer& file, const ExampleView& view);
ExampleView read_example_view(const H5Reader& file);

/// All of a lexicon but WordNet, which the reader takes from its machine, under the group
/// "lexicon". `shared` are vectors that the file has elsewhere, if any.
void write_lexicon(H5Writer& file, const Lexicon& lexicon, const Space* shared);
Lexicon read_lexicon(const H5Reader& file, std::shared_ptr<const Space> shared);

/// WordNet's folder. Throws InputError if it is not installed.
std::filesystem::path required_wordnet();

void write_rarity(H5Writer& file, const WordRarity& rarity);
WordRarity read_rarity(const H5Reader& file);

}  // namespace syntagma
