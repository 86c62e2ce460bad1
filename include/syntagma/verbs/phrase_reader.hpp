// Makes trees of what users have: typed phrases, triples and dependency parses.
#pragma once

#include <array>
#include <memory>
#include <unordered_map>

#include "syntagma/core/space.hpp"
#include "syntagma/formats/conllu.hpp"
#include "syntagma/verbs/phrase_tree.hpp"

namespace syntagma {

/// A model's words, which are in order of frequency, and WordNet tell it each word's lemma and part
/// of speech. It remembers them, so one reader serves one thread. Each call throws InputError at
/// `where` past kMaxPhraseWords.
class PhraseReader {
 public:
  explicit PhraseReader(std::shared_ptr<const Space> words) : words_(std::move(words)) {}

  /// A word, or a simple English phrase or sentence, in which any word may have a tag: "red car",
  /// "the old man wrote a long book", "chase::v cat::n".
  PhraseTree text(std::string_view typed, const Location& where = {});

  /// A cell that is empty is an absent argument, and one of several words is a noun phrase. A word
  /// is lemmatised only if the model lacks it as it is.
  PhraseTree triple(std::string_view subject, std::string_view verb, std::string_view object,
                    const Location& where = {});

  /// Also throws InputError if the sentence has no heads.
  PhraseTree parse(const ConlluSentence& sentence, const Location& where = {});

 private:
  /// A spelling as a noun, a verb, an adjective and an adverb.
  struct Reading {
    std::string key;
    double cost = 0;  ///< about the negative logarithm of its frequency
  };
  const std::array<Reading, 4>& readings(const std::string& word);
  /// The key of a word with this tag: the word's own if the model has it, or else its lemma's.
  std::string key_as(const std::string& word, char tag);
  bool is_plain_clause(const Phrase& words);

  std::shared_ptr<const Space> words_;
  std::unordered_map<std::string, std::array<Reading, 4>> readings_;
};

/// Adds a further sentence of the same text.
void append_sentence(PhraseTree& text, PhraseTree sentence);

}  // namespace syntagma
