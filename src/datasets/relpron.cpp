#include "datasets/relpron.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/core/string_index.hpp"
#include "syntagma/corpus/word.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMostRelpronPairs = 2'000'000;

/// "SBJ telescope_N: device_N that detect_V planet_N"; after OBJ the noun stands before the verb.
bool is_relpron_line(const std::vector<std::string>& words) {
  return words.size() == 6 && (words[0] == "sbj" || words[0] == "obj") && words[1].ends_with(':');
}

}  // namespace

bool looks_like_relpron(const TextFile& file) {
  const auto first = std::ranges::find_if_not(file.lines, is_blank);
  return first != file.lines.end() && is_relpron_line(lower_case_words(*first));
}

PhraseBenchmark read_relpron(const TextFile& file) {
  StringIndex terms;
  std::vector<std::vector<std::string>> properties;
  std::vector<std::uint32_t> term_of;
  for (std::size_t i = 0; i < file.lines.size(); ++i) {
    if (is_blank(file.lines[i])) continue;
    std::vector<std::string> words = lower_case_words(file.lines[i]);
    const auto refuse = [&] {
      return InputError(file.where(i), "this is not a line of RELPRON",
                        "write it as \"SBJ telescope_N: device_N that detect_V planet_N\", or as "
                        "\"OBJ telescope_N: device_N that astronomer_N use_V\"");
    };
    if (!is_relpron_line(words)) throw refuse();
    words[1].pop_back();
    const auto key = [&](std::size_t at, char tag) {
      std::string_view word = words[at];
      if (word.ends_with(tag == 'n' ? "_v" : "_n")) throw refuse();
      if (word.ends_with(std::string{'_', tag})) word.remove_suffix(2);
      return word_key(word, tag);
    };
    const bool of_subject = words[0] == "sbj";
    term_of.push_back(terms.intern(key(1, 'n')));
    properties.push_back(
        {key(2, 'n'), "that", key(4, of_subject ? 'v' : 'n'), key(5, of_subject ? 'n' : 'v')});
  }
  if (terms.size() < 2 || terms.size() * properties.size() > kMostRelpronPairs) {
    throw InputError(
        {file.path},
        fmt::format("it has {} terms and {} properties", terms.size(), properties.size()),
        fmt::format("give at least two terms, and at most {} pairs of the two", kMostRelpronPairs));
  }
  PhraseBenchmark benchmark{.ranked = true};
  for (std::uint32_t t = 0; t < terms.size(); ++t) {
    const std::string term(split_key(terms[t]).lemma);
    for (std::size_t p = 0; p < properties.size(); ++p) {
      benchmark.items.push_back({fmt::format("{} | {}", term, p + 1),
                                 term,
                                 {std::string(terms[t])},
                                 properties[p],
                                 term_of[p] == t ? 1.0 : 0.0});
    }
  }
  return benchmark;
}

}  // namespace syntagma
