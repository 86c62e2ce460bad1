#include "syntagma/corpus/vocabulary.hpp"

#include <algorithm>

#include "syntagma/corpus/word.hpp"

namespace syntagma {
namespace {

/// Sorts as the bytes do, so that most comparisons need not visit the strings.
std::uint64_t spelling_prefix(std::string_view word) {
  std::uint64_t prefix = 0;
  for (std::size_t i = 0; i < 8; ++i) {
    prefix = prefix << 8 | (i < word.size() ? static_cast<unsigned char>(word[i]) : 0U);
  }
  return prefix;
}

}  // namespace

WordId Vocabulary::intern(std::string_view key) {
  const WordId id = words.intern(key);
  if (id == counts.size()) {
    counts.push_back(0);
    documents.push_back(0);
  }
  return id;
}

std::vector<WordId> Vocabulary::intern_all(std::span<const std::string_view> keys) {
  std::vector<WordId> ids = words.intern_all(keys);
  counts.resize(size());
  documents.resize(size());
  return ids;
}

WordId Vocabulary::add(std::string_view key, std::uint64_t count, std::uint64_t in_documents) {
  const WordId id = intern(key);
  counts[id] += count;
  documents[id] += in_documents;
  return id;
}

std::vector<WordId> Vocabulary::rank() {
  struct Entry {
    std::uint64_t count, prefix;
    WordId id;
  };
  std::vector<Entry> order(size());
  for (WordId id = 0; id < size(); ++id) order[id] = {counts[id], spelling_prefix(words[id]), id};
  std::ranges::sort(order, [&](const Entry& a, const Entry& b) {
    if (a.count != b.count) return a.count > b.count;
    return a.prefix != b.prefix ? a.prefix < b.prefix : words[a.id] < words[b.id];
  });
  Vocabulary ranked;
  std::vector<WordId> ids(size());
  std::vector<std::string_view> keys;
  for (const Entry& entry : order) {
    ids[entry.id] = static_cast<WordId>(keys.size());
    keys.push_back(words[entry.id]);
    ranked.counts.push_back(entry.count);
    ranked.documents.push_back(documents[entry.id]);
  }
  ranked.words.intern_all(keys);
  *this = std::move(ranked);
  return ids;
}

std::optional<WordId> Vocabulary::match(std::string_view key) const {
  const std::optional<WordId> id = words.find(key);
  return id ? id : words.find(split_key(key).lemma);
}

}  // namespace syntagma
