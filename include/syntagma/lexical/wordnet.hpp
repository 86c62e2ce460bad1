// Relations between English words, from WordNet's database files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "syntagma/core/string_index.hpp"

namespace syntagma {

/// Words are keys such as "dog::n", and a relation holds if it holds for any of their senses.
class WordNet {
 public:
  /// The files of the database in `folder` that are read.
  static std::vector<std::filesystem::path> files(const std::filesystem::path& folder);

  /// Throws InputError if a file is missing or malformed.
  explicit WordNet(const std::filesystem::path& folder);

  /// Wu and Palmer's 2d / (2d + i + j), where the words are i and j steps below a common hypernym
  /// of depth d, a root having depth 1. It is 1 for synonyms, and 0 if there is no such hypernym.
  double similarity(std::string_view a, std::string_view b) const;

  /// Whether `b` is a synonym or derivative of `a`, or a hypernym at most two steps above it.
  bool implies(std::string_view a, std::string_view b) const;

  /// Antonyms are pairs of words: "hot" has "cold", which the synonyms of "hot" do not share.
  bool are_antonyms(std::string_view a, std::string_view b) const;

 private:
  using Ids = std::vector<std::uint32_t>;
  /// Words of two synsets, each by its number from 1; 0 stands for all of them.
  struct Antonymy {
    std::uint32_t word, other_synset, other_word;
  };
  struct Synset {
    Ids words, hypernyms, derivatives;
    std::vector<Antonymy> antonyms;
    std::uint32_t depth = 1;  // on the longest path to a root
  };
  struct Ancestor {
    std::uint32_t synset, steps;
  };

  void read(const std::filesystem::path& file, char word_class, StringIndex& offsets);
  const Ids& senses(std::string_view word) const;
  std::vector<Ancestor> ancestors(std::string_view word) const;
  bool has_derivative(std::string_view a, std::string_view b) const;

  StringIndex words_;
  std::vector<Ids> senses_;
  std::vector<Synset> synsets_;
};

}  // namespace syntagma
