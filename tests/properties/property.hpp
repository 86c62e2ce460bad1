// Properties: statements that are checked on many random cases. RapidCheck draws the cases and
// shrinks one that fails; its headers are slow to compile, so property.cpp alone includes them.
//
// The cases are the same in every run. For others, or more:
//   SYNTAGMA_SEED=7 SYNTAGMA_CASES=1000 properties_test
#pragma once

#include <stdexcept>
#include <vector>

#include "support/support.hpp"

namespace syntagma::test {

/// Fails the test if `property` throws in any of `cases` cases.
void for_all(int cases, const std::function<void()>& property);

// The rest is for use within a property.

/// A number from `low` to `high`, which shrinks towards `low`.
std::size_t draw(std::size_t low, std::size_t high);

inline bool draw_flag() { return draw(0, 1) == 1; }
inline std::uint64_t draw_seed() { return draw(0, UINT32_MAX); }

template <class T>
T draw_from(const std::vector<T>& choices) {
  return choices[draw(0, choices.size() - 1)];
}

/// From `least` to `most` characters of one to four bytes each, or of `extra`. None is blank.
std::string draw_text(std::size_t least, std::size_t most, std::string_view extra = "");

/// 0, a few places in order, and `size`: the bounds of consecutive blocks, some of them empty.
std::vector<std::size_t> draw_cuts(std::size_t size);

/// A tree in Penn brackets over a few labels and words, so that two trees have much in common.
std::string draw_brackets();

template <class A, class B>
void require_equal(const A& found, const B& expected, const std::string& about) {
  if (found == expected) return;
  throw std::runtime_error(about + "\nfound:    " + ::testing::PrintToString(found) +
                           "\nexpected: " + ::testing::PrintToString(expected));
}

void require_near(double found, double expected, double tolerance, const std::string& about);

}  // namespace syntagma::test
