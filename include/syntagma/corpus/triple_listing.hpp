// All the triples of some parsed files, without a job.
#pragma once

#include <filesystem>

#include "syntagma/corpus/triple_set.hpp"
#include "syntagma/formats/conll_scheme.hpp"
#include "syntagma/formats/text_stream.hpp"

namespace syntagma {

struct TripleListing {
  StringIndex lemmas;                  ///< in lower case, without tags
  std::vector<CountedTriple> triples;  ///< by falling count, then by spelling
  std::uint64_t tokens = 0, sentences = 0;
};

/// Reads CoNLL-U, keeping only the distinct triples. Throws InputError, also if there is no triple.
TripleListing list_triples(std::span<const std::filesystem::path> files, bool rich,
                           const TextOptions& options = {}, const ConllScheme& scheme = {});

/// Warns if a twentieth or more of the triples have lost their verb's particle.
void warn_of_loose_particles(std::uint64_t with_particle, std::uint64_t triples);

/// What to do about a corpus without triples.
inline constexpr std::string_view kNoTriplesRemedy =
    "a triple needs a parse with heads, a VERB (or VB*), and nouns as its nsubj and its obj or "
    "dobj; rename other labels with corpus.tag_map and corpus.relation_map, or --tag-map and "
    "--relation-map";

}  // namespace syntagma
