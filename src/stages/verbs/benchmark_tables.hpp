// A job's phrase benchmarks, and the result tables of a composer on them.
#pragma once

#include <map>

#include "syntagma/datasets/phrase_scores.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/verbs/composer.hpp"

namespace syntagma {

struct NamedPhrases {
  std::string name;
  Shared<PhraseBenchmark> pairs;

  std::uint64_t digest() const { return combine(hash_bytes(name), pairs.digest()); }
};

/// Every run's intervals come from the same resamples, whatever its seeds.
inline constexpr std::uint64_t kResampleSeed = 1;

/// The text of each distinct phrase, as an encoder reads it.
StringIndex texts_of_benchmarks(std::span<const NamedPhrases> benchmarks);

/// Gives the rows of `texts`, which must have every text that is asked for.
RowSource rows_by_label(std::shared_ptr<const Space> texts);

/// The bytes that scoring them holds, for phrases of so many numbers.
double scoring_bytes(std::span<const NamedPhrases> benchmarks, double least_pairs, double width);

class BenchmarkTables {
 public:
  /// Adds to "scores", "predictions" and "missing", and warns of pairs that are not covered.
  void add(const NamedPhrases& benchmark, const Composer& composer);
  /// Adds to "scores" and "held_out_predictions".
  void add_held_out(std::span<const PhraseScore> scores);
  ResultTable& operator[](const std::string& name) { return tables_[name]; }

  /// With the model's name and settings, for load_phrase_model().
  void write(H5Writer& result, const Composer& composer) const;

 private:
  std::map<std::string, ResultTable> tables_;
};

}  // namespace syntagma
