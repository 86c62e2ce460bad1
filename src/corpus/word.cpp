#include "syntagma/corpus/word.hpp"

#include "syntagma/formats/unicode.hpp"

namespace syntagma {

char coarse_tag(Upos tag) {
  switch (tag) {
    case Upos::none:
      return '\0';
    case Upos::noun:
    case Upos::propn:
      return 'n';
    case Upos::verb:
      return 'v';
    case Upos::adj:
      return 'j';
    case Upos::adv:
      return 'r';
    default:
      return 'x';
  }
}

void assign_word_key(std::string& key, std::string_view lemma, char coarse) {
  key.clear();
  append_lower_case(key, lemma);
  if (coarse == '\0') return;
  for (const char c : {':', ':', coarse}) key += c;
}

std::string word_key(std::string_view lemma, char coarse) {
  std::string key;
  assign_word_key(key, lemma, coarse);
  return key;
}

std::string word_key(std::string_view lemma, Upos tag) { return word_key(lemma, coarse_tag(tag)); }

std::vector<std::string> lower_case_words(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t end = 0, begin; (begin = text.find_first_not_of(" \t", end)) != text.npos;) {
    end = text.find_first_of(" \t", begin);
    words.push_back(lower_case(text.substr(begin, end - begin)));
  }
  return words;
}

KeyParts split_key(std::string_view key) {
  const bool tagged = key.size() > 3 && key.substr(key.size() - 3, 2) == "::" &&
                      (is_content_tag(key.back()) || key.back() == 'x');
  return tagged ? KeyParts{key.substr(0, key.size() - 3), key.back()} : KeyParts{key};
}

bool is_content_tag(char coarse) {
  return coarse == 'n' || coarse == 'v' || coarse == 'j' || coarse == 'r';
}

bool is_content_word(std::string_view key) { return is_content_tag(split_key(key).tag); }

}  // namespace syntagma
