// The spaces of [vectors]. Whatever the method, a space is a stage whose result write_space()
// wrote, and whose estimate has its rows as the size and its dimensions as the width.
#pragma once

#include "syntagma/core/space.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/model_files/spaces.hpp"

namespace syntagma {

// Keys that several methods read.
extern const Key<std::size_t> kVectorDimensions;
extern const Key<std::size_t> kVectorSeed;
extern const Key<std::size_t> kVectorWindow;    ///< 0 stands for the method's own default
extern const Key<std::size_t> kVectorMinCount;  ///< 0 stands for the method's own default
extern const Key<bool> kVectorCenter;
extern const Key<bool> kVectorKeepAll;

/// What a space is for, which names its stage. A word has the same vector in all three.
enum class SpaceUse {
  benchmarks,  ///< "word-vectors"
  training,    ///< "training-vectors": a training set's words, so that a test set changes nothing
  model,       ///< "model-vectors": every word that the method knows, for vector_of_word()
};

/// The words that a caller needs rows for, however rare they are.
struct WantedWords {
  Shared<Texts> keys;               ///< as in "write::v"; may be null
  const Stage* triples = nullptr;   ///< its verbs and nouns too; null in a job without triples
  std::vector<const Stage*> texts;  ///< stages whose results list more keys, as "words"
  SpaceUse use = SpaceUse::benchmarks;
  std::vector<const Stage*> pairs;  ///< their words too, as for `triples`

  /// Lets it be a stage's argument; the stages in it become parents.
  void note_in(Planner& planner) const;
};

/// Word vectors by `vectors.method`, labelled by key. A wanted word is found under the key that it
/// was asked by; one that the method knows nothing of has no row.
const Stage& plan_word_space(Planner& planner, const WantedWords& wanted);

/// Whether the words of trees have vectors of their own, in place of rows in that space.
bool vectors_are_contextual(Planner& planner);

/// Row i is the vector of row i of the stage `triples`, labelled by TripleSet::label; it is zero
/// for a triple without a context. Its dimensions may differ from the words'. Every method names
/// this stage "triple-vectors". With an encoder or `vectors.targets` only some triples have a row,
/// and "triple_rows" lists them.
const Stage& plan_triple_space(Planner& planner, const Stage& triples);

/// The corpus of the word vectors: `vectors.corpus` if it is set, else the job's.
const Stage& plan_word_corpus(Planner& planner);

/// Of a finished stage; kept on this rank.
std::shared_ptr<const Space> load_space(const Artifact& space);

struct PairSource;

/// A value of `vectors.method`: one line of the table in vectors.cpp.
struct VectorMethod {
  const char* name;
  const Stage& (*words)(Planner&, const WantedWords&);
  const Stage& (*triples)(Planner&, const Stage& triples);
  const Stage& (*pairs)(Planner&, const PairSource&) = nullptr;
};

const Stage& plan_count_words(Planner& planner, const WantedWords& wanted);
/// The same with a context other than `vectors.context`: "sentence" or "window".
const Stage& plan_count_words_in(Planner& planner, const WantedWords& wanted,
                                 const std::string& context);
const Stage& plan_count_triples(Planner& planner, const Stage& triples);
const Stage& plan_pv_words(Planner& planner, const WantedWords& wanted);
const Stage& plan_pv_triples(Planner& planner, const Stage& triples);
const Stage& plan_file_words(Planner& planner, const WantedWords& wanted);

/// All the keys, each once. The stages in `wanted` must be finished.
Texts wanted_keys(const WantedWords& wanted);

}  // namespace syntagma
