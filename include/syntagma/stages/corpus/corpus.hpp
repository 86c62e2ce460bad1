// The stage "corpus": the files of [corpus], read once and stored as integers in partitions of
// bounded size. The loaders take the finished artifact, and keep what is shared on this rank.
#pragma once

#include "syntagma/corpus/sentences.hpp"
#include "syntagma/corpus/triple_set.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/formats/conll_scheme.hpp"

namespace syntagma {

extern const Key<Paths> kCorpusFiles;
extern const Key<NamedTexts> kCorpusTagMap;
extern const Key<NamedTexts> kCorpusRelationMap;
extern const Key<std::string> kCorpusParticles;

/// From those three keys, which hold for a job's parses too, so that their words are the corpus's.
ConllScheme label_scheme(Planner& planner);
ConllScheme label_scheme(const Settings& settings);

/// Its estimate's size is in tokens. Throws InputError if the job names no files.
const Stage& plan_corpus(Planner& planner, const Key<Paths>& files = kCorpusFiles);

struct CorpusSummary {
  std::uint64_t tokens = 0, sentences = 0;
  std::vector<std::uint64_t> partition_tokens;  ///< one for each partition; some may be 0
};

CorpusSummary load_corpus_summary(const Artifact& corpus);

/// Every word, by falling count: the words with some least count are the first ids.
std::shared_ptr<const Vocabulary> load_vocabulary(const Artifact& corpus);

/// The vocabulary's counts alone, which load faster.
std::vector<std::uint64_t> load_word_counts(const Artifact& corpus);

/// One partition, in the vocabulary's ids.
Sentences load_sentences(const Artifact& corpus, std::size_t partition);

/// The triples of one partition in the order of their sentences: the plain ones, or all.
std::vector<TripleOccurrence> load_triple_occurrences(const Artifact& corpus, std::size_t partition,
                                                      bool rich);

/// Why a corpus may have no triples: the tags and relations that it has, for a message.
std::string describe_labels(const Artifact& corpus);

/// Tasks that each take a run of partitions, args = {first, end}, with some millions of tokens.
std::vector<Task> partition_tasks(const Artifact& corpus);

}  // namespace syntagma
