// Similarities between the two texts of a pair, from their words. Each is at most 1.
// docs/sentences.md defines them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/core/space.hpp"
#include "syntagma/lexical/wordnet.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// In how many documents each word occurs.
struct WordRarity {
  StringIndex words;  ///< keys, as in "dog::n"
  std::vector<double> frequencies;
  double documents = 0;

  /// log((documents + 1) / (frequency + 0.5)), which is positive and finite for every word.
  double idf(std::string_view key) const;

  /// With each text as a document, for a job without a corpus.
  static WordRarity of(Trees texts);
};

/// What the similarities know of words. A member may be null unless a similarity reads it.
struct Lexicon {
  std::shared_ptr<const WordRarity> rarity;
  std::shared_ptr<const Space> vectors;
  std::shared_ptr<const WordNet> wordnet;
  bool match_by_wordnet = false;  ///< Corley and Mihalcea's word similarity; else the cosine
};

/// What a similarity reads: a set of these flags.
enum LexiconReads : unsigned {
  kNeedsRarity = 1U << 0,
  kNeedsVectors = 1U << 1,
  kNeedsWordNet = 1U << 2,  ///< and English
  kNeedsMatch = 1U << 3,    ///< vectors or WordNet, as match_by_wordnet says
  kNeedsEnglish = 1U << 4,
};

std::vector<std::string> text_similarity_names();

/// The LexiconReads of one of them.
unsigned text_similarity_reads(std::string_view name);

/// The similarities `names` of the text `a` and the hypothesis `b`.
std::vector<double> text_similarities(std::span<const std::string> names, const Tree& a,
                                      const Tree& b, const Lexicon& lexicon);

}  // namespace syntagma
