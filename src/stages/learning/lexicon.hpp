// What the text similarities know of words, in HDF5.
#pragma once

#include "syntagma/stages/learning/examples.hpp"

namespace syntagma {

/// WordNet's folder. Throws InputError if it is not installed.
std::filesystem::path required_wordnet();

void write_rarity(H5Writer& file, const WordRarity& rarity);

/// Where the members of a Lexicon are stored.
struct LexiconSources {
  std::optional<Artifact> rarity, vectors;
  bool wordnet = false, match_by_wordnet = false;

  Lexicon load() const;
  /// Into the result of the stage "similarities", for load_lexicon().
  void write(H5Writer& result) const;
};

}  // namespace syntagma
