// A job's phrase benchmarks, and the stage "phrase-scores".
#pragma once

#include "syntagma/datasets/phrase_benchmark.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/verbs/join.hpp"

namespace syntagma {

struct NamedPhrases {
  std::string name;
  Shared<PhraseBenchmark> pairs;

  std::uint64_t digest() const { return combine(hash_bytes(name), pairs.digest()); }
};

/// Reads only the keys that have an effect on this join.
ComposeSettings read_compose_settings(Planner& planner, const Join& join);

/// Scores `join` on the benchmarks and on held-out triples, and records it for load_composer().
/// `triples` is null in a job that needs none; such a job's phrases have no verbs to train.
const Stage& plan_phrase_scores(Planner& planner, const Join& join,
                                const std::vector<NamedPhrases>& benchmarks, const Stage& words,
                                const Stage* triples);

}  // namespace syntagma
