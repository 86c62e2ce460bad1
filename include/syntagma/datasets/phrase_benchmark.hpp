// Pairs of words or short phrases, rated for similarity by people.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "syntagma/formats/text_stream.hpp"

namespace syntagma {

struct RatedPair {
  std::string id;     ///< the file's, or else the two phrases' words
  std::string group;  ///< a subset that is also scored alone; may be empty
  /// Keys of words, as in {"dog::n", "chase::v", "cat::n"}. One whose tag is unknown has none.
  std::vector<std::string> a, b;
  double gold = 0;  ///< the mean rating
};

/// An item is a distinct pair; a row of the file is one rating of it.
struct PhraseBenchmark {
  std::vector<RatedPair> items;
  std::vector<std::uint32_t> rated;  ///< for each rating, its item
  std::vector<std::string> raters;   ///< empty strings if the file names none
  std::vector<double> ratings;
  /// Each group is a term with all candidates, whose `gold` is 1 or 0, and there are no ratings.
  bool ranked = false;
};

struct PhraseFileOptions {
  /// gs11, gs12, ks13, ks14, ml10, elldis, ellsim, relpron, simlex, wordsim, men, pairs; empty
  /// detects
  std::string format;
  /// For `pairs`: the columns a, b and label, and perhaps id, group and rater, by name or number.
  std::vector<std::pair<std::string, std::string>> columns;
  TextOptions text;
};

/// Throws InputError for a file of no known format, a bad row, or fewer than two distinct ratings.
PhraseBenchmark read_phrase_benchmark(const std::filesystem::path& path,
                                      const PhraseFileOptions& options = {});

/// The keys of a phrase as a user types it. A word may carry its tag, as in "chase::v". Without
/// any, three words are subject, verb and object, and five have an adjective before each noun.
/// Throws InputError at `where` for other phrases of several words without a tag.
std::vector<std::string> parse_phrase(std::string_view text, const Location& where = {});

}  // namespace syntagma
