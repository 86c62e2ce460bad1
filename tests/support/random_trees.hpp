// Random trees, to try readers and kernels on.
#pragma once

#include "support/support.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/syntax/brackets.hpp"

namespace syntagma::test {

/// Few labels and words, so that much matches.
inline std::string random_brackets(Random& random, int depth) {
  static const std::string kTags[] = {"NN", "VB", "NN"}, kPhrases[] = {"NP", "VP"};
  if (depth == 0 || random.below(4) == 0) {
    return "(" + kTags[random.below(3)] + " w" + std::to_string(random.below(3)) + ")";
  }
  std::string text = "(" + kPhrases[random.below(2)];
  for (std::uint64_t left = 1 + random.below(3); left > 0; --left) {
    text += " " + random_brackets(random, depth - 1);
  }
  return text + ")";
}

/// Every fifth is a forest.
inline std::vector<Tree> random_trees(std::size_t count, int depth, std::uint64_t seed) {
  Random random(seed, "test-trees");
  std::vector<Tree> trees;
  while (trees.size() < count) {
    trees.push_back(parse_brackets(random_brackets(random, depth)));
    if (trees.size() % 5 == 0) trees.back().append(parse_brackets(random_brackets(random, 1)));
  }
  return trees;
}

}  // namespace syntagma::test
