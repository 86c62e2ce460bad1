// How the stage "corpus" lays out its artifact. A partition keeps its own ids, so that it is
// written once; two maps lead from them to the ids of its group of partitions, and on to the
// corpus's.
#pragma once

#include "corpus/ranked_words.hpp"
#include "syntagma/corpus/encoder.hpp"
#include "syntagma/store/artifact.hpp"

namespace syntagma {

enum CorpusRound : std::size_t {
  kCutRound,
  kEncodeRound,
  kMergeRound,
  kDealRound,
  kShareRound,
  kCorpusRounds
};

/// How many of so many partitions one task merges.
std::size_t partitions_per_group(std::size_t partitions);

/// The name of the map from the ids of a group's or the corpus's `member`.
std::string id_map_name(std::size_t member);

void write_vocabulary(H5Writer& file, const Vocabulary& vocabulary);
void write_vocabulary(H5Writer& file, const RankedWords& words);
/// Adds a stored vocabulary to `all`; returns the id there of each of its words.
std::vector<WordId> merge_vocabulary(const H5Reader& file, Vocabulary& all);

void write_partition(H5Writer& part, const Partition& partition);

/// In the corpus's ids: the `plain` ones, the `others`, or both.
std::vector<TripleOccurrence> load_stored_occurrences(const Artifact& corpus, std::size_t partition,
                                                      bool plain, bool others);

/// What partitions have besides their words and sentences, summed in their order.
struct CorpusNotes {
  std::vector<std::uint64_t> partition_tokens;
  std::uint64_t sentences = 0, skipped = 0;
  Texts faults;  ///< the first few
  LabelSample labels;
  std::uint64_t triples = 0, loose_particles = 0;

  void add(const H5Reader& file);
  void write(H5Writer& file) const;
};

void write_counted_triples(H5Writer& file, const std::string& name,
                           std::span<const CountedTriple> triples);
/// Appends rows `first` to `end`; by default all.
void read_counted_triples(const H5Reader& file, const std::string& name,
                          std::vector<CountedTriple>& triples, std::size_t first = 0,
                          std::size_t end = SIZE_MAX);

/// Keys as one array of bytes, each ended by "\n": HDF5's own strings are many times slower.
void write_keys(H5Writer& file, const std::string& name, const StringIndex& keys);
std::string read_key_list(const H5Reader& file, const std::string& name);
StringIndex read_keys(const H5Reader& file, const std::string& name);

}  // namespace syntagma
