// A word's key is its lower-cased lemma and a coarse tag: "write::v", "book::n", "red::j",
// "fast::r", and "the::x" for any other part of speech. A word without a tag is its own key.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "syntagma/formats/tags.hpp"

namespace syntagma {

/// 'n' (with proper nouns), 'v' (without auxiliaries), 'j', 'r' or 'x'; '\0' for Upos::none.
char coarse_tag(Upos tag);

/// The key of a lemma with a coarse tag or a universal one.
std::string word_key(std::string_view lemma, char coarse);
std::string word_key(std::string_view lemma, Upos tag);

/// The same, into a string that a loop reuses.
void assign_word_key(std::string& key, std::string_view lemma, char coarse);

/// The words between spaces and tabs.
std::vector<std::string> lower_case_words(std::string_view text);

struct KeyParts {
  std::string_view lemma;
  char tag = '\0';  ///< '\0' if the key has none
};

KeyParts split_key(std::string_view key);

/// Whether it is a noun, verb, adjective or adverb. Stopwords are another test: see stopwords.hpp.
bool is_content_tag(char coarse);
bool is_content_word(std::string_view key);

}  // namespace syntagma
