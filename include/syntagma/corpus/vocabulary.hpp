// The words of a corpus, or of a part of one, and how often each occurs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "syntagma/core/string_index.hpp"

namespace syntagma {

using WordId = std::uint32_t;

struct Vocabulary {
  StringIndex words;                     ///< keys, as word.hpp spells them
  std::vector<std::uint64_t> counts;     ///< by id: tokens
  std::vector<std::uint64_t> documents;  ///< by id: sentences that hold the word, for idf

  WordId size() const { return words.size(); }

  /// The id of `key`, which is added with counts of 0 if it is new.
  WordId intern(std::string_view key);

  /// The same for each key in turn, and quicker.
  std::vector<WordId> intern_all(std::span<const std::string_view> keys);

  /// Adds to the counts of `key`; returns its id.
  WordId add(std::string_view key, std::uint64_t count, std::uint64_t in_documents);

  /// Renumbers the words by falling count, then by spelling; returns the new id of each old one.
  std::vector<WordId> rank();

  /// The id of `key`; failing that, of its lemma without a tag, as plain text has it.
  std::optional<WordId> match(std::string_view key) const;
};

}  // namespace syntagma
