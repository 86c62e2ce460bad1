#include "syntagma/corpus/word_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/core/error.hpp"
#include "syntagma/core/space_builder.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/formats/word_vectors.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kTagSeparators = "-_|/.#";

/// The number of keys that are read to find out how a file writes tags.
constexpr std::size_t kSampledKeys = 10'000;

/// A match with this precedence or more is a tagged key, offered only to words without a tag.
constexpr int kOnlyForUntagged = 2;

/// A file is refused if it matches less than this share both of the words and of its own rows.
constexpr double kLeastCoverage = 0.02;

/// Whether any reading of `key` has one of the lemmas.
bool may_name_lemma(std::string_view key, const StringIndex& lemmas) {
  const std::string lower = lower_case(key);
  if (lemmas.find(lower) || lemmas.find(split_key(lower).lemma)) return true;
  return std::ranges::any_of(kTagSeparators, [&](char separator) {
    const auto parts = split_foreign_key(lower, separator);
    return parts && lemmas.find(parts->lemma);
  });
}

}  // namespace

std::optional<KeyParts> split_foreign_key(std::string_view key, char separator) {
  const std::size_t at = key.rfind(separator);
  if (at == std::string_view::npos || at == 0) return {};
  const std::string_view lemma = key.substr(0, at);
  const std::string tag = lower_case(key.substr(at + 1));
  if (tag.size() == 1 && tag[0] >= 'a' && tag[0] <= 'z') {
    if (tag[0] == 'a') return KeyParts{lemma, 'j'};  // WordNet's letter for adjectives
    return KeyParts{lemma, is_content_tag(tag[0]) ? tag[0] : 'x'};
  }
  const Upos upos = parse_tag(tag);
  if (upos == Upos::none) return {};
  return KeyParts{lemma, coarse_tag(upos)};
}

std::optional<char> usual_tag_separator(const StringIndex& keys) {
  for (const char separator : kTagSeparators) {
    std::size_t tagged = 0;
    for (std::uint32_t k = 0; k < keys.size(); ++k) {
      if (split_foreign_key(keys[k], separator)) ++tagged;
    }
    if (2 * tagged > keys.size()) return separator;
  }
  return {};
}

WordKeys::WordKeys(const StringIndex& keys, std::optional<char> separator) {
  for (std::uint32_t k = 0; k < keys.size(); ++k) {
    KeyParts parts = split_key(keys[k]);
    if (parts.tag == '\0' && separator) {
      parts = split_foreign_key(keys[k], *separator).value_or(parts);
    }
    const std::string lemma = lower_case(parts.lemma);
    const int recased = lemma == parts.lemma ? 0 : 1;
    if (parts.tag == '\0') {
      offer(lemma, k, recased);
    } else {
      offer(word_key(lemma, parts.tag), k, recased);
      offer(lemma, k, kOnlyForUntagged + recased);
    }
  }
}

void WordKeys::offer(std::string_view word, std::uint32_t key, int precedence) {
  const std::uint32_t id = words_.intern(word);
  if (id == matches_.size()) matches_.push_back({key, precedence});
  if (precedence < matches_[id].precedence) matches_[id] = {key, precedence};
}

std::optional<std::uint32_t> WordKeys::find(std::string_view word) const {
  if (const auto id = words_.find(word)) return matches_[*id].key;
  const auto id = words_.find(split_key(word).lemma);
  if (id && matches_[*id].precedence < kOnlyForUntagged) return matches_[*id].key;
  return {};
}

std::vector<std::pair<std::string, std::uint32_t>> WordKeys::labels() const {
  std::vector<std::pair<std::string, std::uint32_t>> labels;
  for (std::uint32_t id = 0; id < words_.size(); ++id) {
    std::string label(words_[id]);
    if (matches_[id].precedence < kOnlyForUntagged && split_key(label).tag == '\0')
      label += kAnyTag;
    labels.emplace_back(std::move(label), matches_[id].key);
  }
  return labels;
}

double MatchedVectors::coverage() const {
  const double found = space.labels.size();
  return missing.empty() ? 1 : found / (found + static_cast<double>(missing.size()));
}

MatchedVectors match_word_vectors(const std::filesystem::path& path,
                                  std::span<const std::string> words, const VectorReader& read) {
  const StringIndex distinct(words);
  StringIndex lemmas;
  for (const std::string& word : words) lemmas.intern(split_key(word).lemma);
  std::size_t rows = 0;
  StringIndex sample;
  const Space file = read(path, [&](std::string_view key) {
    if (++rows <= kSampledKeys) sample.intern(key);
    return may_name_lemma(key, lemmas);
  });

  const WordKeys keys(file.labels, usual_tag_separator(sample));
  MatchedVectors matched;
  SpaceBuilder space(file.dimensions());
  for (std::uint32_t w = 0; w < distinct.size(); ++w) {
    if (const auto key = keys.find(distinct[w])) {
      space.add(distinct[w], file.vectors.row(*key));
    } else {
      matched.missing.emplace_back(distinct[w]);
    }
  }
  matched.space = std::move(space).finish();
  const std::size_t found = matched.space.labels.size();
  if (matched.coverage() < kLeastCoverage &&
      static_cast<double>(found) < kLeastCoverage * static_cast<double>(rows)) {
    throw InputError(
        {path},
        fmt::format("the file has vectors for only {} of {} words: it has keys like \"{}\", and "
                    "the words are like \"{}\"",
                    found, distinct.size(), sample[sample.size() / 2], matched.missing.front()),
        "give vectors of the text's language, with keys such as dog, dog::n, dog-n or dog_NOUN");
  }
  return matched;
}

std::span<const float> vector_of_word(const Space& space, std::string_view key) {
  if (const auto own = space.find(key); !own.empty()) return own;
  const std::string lemma(key.ends_with(kAnyContentTag)
                              ? key.substr(0, key.size() - kAnyContentTag.size())
                              : split_key(key).lemma);
  if (is_content_word(key)) {
    if (const auto shared = space.find(lemma + std::string(kAnyContentTag)); !shared.empty())
      return shared;
  }
  return space.find(lemma + std::string(kAnyTag));
}

Space all_word_vectors(const std::filesystem::path& path, std::span<const std::string> first,
                       const VectorReader& read) {
  std::size_t rows = 0;
  StringIndex sample;
  const Space file = read(path, [&](std::string_view key) {
    if (++rows <= kSampledKeys) sample.intern(key);
    return true;
  });
  const WordKeys keys(file.labels, usual_tag_separator(sample));
  SpaceBuilder space(file.dimensions());
  for (const std::string& word : first) {
    if (const auto key = keys.find(word)) space.add(word, file.vectors.row(*key));
  }
  for (const auto& [label, key] : keys.labels()) space.add(label, file.vectors.row(key));
  return std::move(space).finish();
}

}  // namespace syntagma
