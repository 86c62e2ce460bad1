// Small dependency parses, and the warnings that reading gives.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>

#include "syntagma/core/error.hpp"

namespace syntagma::test {

/// CoNLL-U from words written "lemma/TAG/head/relation".
inline std::string parsed(const std::string& words) {
  std::istringstream in(words);
  std::string text;
  int id = 0;
  for (std::string word; in >> word;) {
    std::ranges::replace(word, '/', ' ');
    std::string lemma, tag, head, relation;
    std::istringstream(word) >> lemma >> tag >> head >> relation;
    text += std::to_string(++id) + "\t" + lemma + "\t" + lemma + "\t_\t" + tag + "\t_\t" + head +
            "\t" + relation + "\t_\t_\n";
  }
  return text + "\n";
}

/// Gathers this thread's warnings while it lives.
struct Warnings {
  std::string text;
  WarningScope scope{[this](const std::string& warning) { text += warning + '\n'; }};

  bool have(std::string_view part) const { return text.find(part) != std::string::npos; }
};

}  // namespace syntagma::test
