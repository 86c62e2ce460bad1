#include "syntagma/core/weighted_sum.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <cmath>

namespace syntagma {

std::vector<WeightedName> parse_weighted_sum(std::string_view text,
                                             std::span<const std::string> names,
                                             std::string_view what, const Location& where) {
  std::string bare;
  std::vector<std::size_t> places;  // in `text`, of each character of `bare`
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ' ' || text[i] == '*') continue;
    bare += static_cast<char>(std::tolower(static_cast<unsigned char>(text[i])));
    places.push_back(i);
  }
  bare += '+';  // so that a plus ends every term
  std::vector<WeightedName> terms;
  for (std::size_t at = 0; at < bare.size();) {
    double weight = 1;
    const auto number = std::from_chars(&bare[at], &bare.back(), weight);
    if (number.ec == std::errc::result_out_of_range || !std::isfinite(weight) || weight < 0) {
      throw InputError(where, fmt::format("a weight in \"{}\" is not a positive number", text),
                       "write a sum as in \"0.7 a + 0.3 b\"");
    }
    at = static_cast<std::size_t>(number.ptr - bare.data());
    std::size_t index = 0, length = 0;  // of the longest name that fits
    for (std::size_t n = 0; n < names.size(); ++n) {
      if (names[n].size() <= length || !bare.substr(at).starts_with(names[n] + '+')) continue;
      index = n;
      length = names[n].size();
    }
    if (length == 0) {
      const std::string name = bare.substr(at, bare.find('+', at) - at);
      throw InputError(where,
                       fmt::format("\"{0}\" is not a {1} or a sum of them: there is no {1} \"{2}\"",
                                   text, what, name),
                       suggest(name, names));
    }
    if (weight > 0) terms.push_back({weight, index, places[at], places[at + length - 1] + 1});
    at += length + 1;
  }
  if (terms.empty())
    throw InputError(where, fmt::format("every weight in \"{}\" is 0", text), "raise one");
  return terms;
}

}  // namespace syntagma
