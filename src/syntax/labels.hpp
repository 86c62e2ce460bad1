// The labels and words of bracketed trees, as treebanks and parsers write them.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "syntagma/core/error.hpp"

namespace syntagma {

constexpr std::string_view kKelpWord = "LEX##", kKelpTag = "POS##";

bool is_kelp_label(std::string_view label);

/// With ( for -LRB- and so on, in NFC.
std::string unescape_word(std::string_view text);

/// The key that to_brackets() wrote as a head.
std::string unescape_head(std::string_view head);

/// A constituent's label, taken apart.
struct LabelParts {
  std::string_view written;   ///< without the head in square brackets
  std::string_view category;  ///< also without function tags and indices
  std::string_view head;      ///< "dog::n" or "dog/NN"
  bool marked = false;        ///< as its parent's head
  std::string_view base;      ///< what head rules see: the NP of @NP, NP^S, NP|<JJ-NN> or NP+PP
  std::string_view inner;     ///< what heads the children: the VP of a collapsed S+VP, else `base`
  bool intermediate = false;  ///< made by binarizing its parent, as @NP and NP|<JJ-NN> are
};

LabelParts split_label(std::string_view label);

/// A Penn phrase, a wrapper or a tag.
bool is_known_label(std::string_view label);

/// The labels of a file that were not understood.
struct UnknownLabels {
  std::set<std::string> phrases, tags;

  /// Keeps a few.
  static void add(std::set<std::string>& labels, std::string_view label);
  void warn_about(const std::string& file) const;
};

}  // namespace syntagma
