// How parses become lexicalized trees.
#pragma once

#include <string>

#include "syntagma/core/parameter.hpp"

namespace syntagma {

/// Finds the head of a constituent whose head the input does not mark.
enum class HeadRule { collins, left, right };

struct TreeSettings {
  bool raw_labels = false;  ///< keep the outer bracket, function tags, indices and empty elements
  bool flat = false;        ///< a word and all its dependents share one node
  HeadRule heads = HeadRule::collins;
  bool english = true;     ///< else Collins's rules are refused and WordNet gives no lemmas
  std::string encoding;    ///< of a file; see TextOptions
  bool documents = false;  ///< each "# newdoc" of a CoNLL-U file is one text, not each sentence
  std::string view;        ///< which tree of an example: KeLP's name for it, or its number from 1
};

/// The fields that a model stores. The others describe one file.
const Parameters<TreeSettings>& tree_parameters();

}  // namespace syntagma
