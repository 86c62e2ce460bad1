// What the stages share that train a word at a time: keys, and the layout that TrainedVerbs reads.
#pragma once

#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {

extern const Key<bool> kVerbsCenterTargets;
extern const Key<double> kVerbsCountPower, kVerbsLinearTerms;

/// Writes one task's words, and their rows of the table "index".
class VerbPartWriter {
 public:
  VerbPartWriter(H5Writer& part, std::size_t task) : part_(part), task_(task) {}

  /// `number` is the word's in its TripleSet.
  void add(std::string_view key, std::uint32_t number, std::size_t triples, const Verb& verb);
  void finish();

 private:
  H5Writer& part_;
  std::size_t task_;
  Texts keys_;
  Integers numbers_, sizes_, stored_;
};

/// Those of all parts.
ResultTable gather_verb_index(const Artifact& artifact);

}  // namespace syntagma
