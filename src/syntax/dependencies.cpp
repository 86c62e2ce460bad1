#include "syntagma/syntax/dependencies.hpp"

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

const char* phrase_label(Upos head) {
  switch (head) {
    case Upos::noun:
    case Upos::propn:
    case Upos::pron:
    case Upos::num:
      return "NP";
    case Upos::verb:
    case Upos::aux:
      return "VP";
    case Upos::adj:
      return "ADJP";
    case Upos::adv:
      return "ADVP";
    case Upos::adp:
      return "PP";
    default:
      return "XP";
  }
}

void add_preterminal(Tree& tree, const ConlluToken& token) {
  tree.add_word(lower_case(token.form), {to_nfc(token.form), word_key(token.lemma, token.upos)});
  tree.add_node(std::string(token.xpos == "_" ? tag_name(token.upos) : token.xpos), 1, 0);
}

}  // namespace

Tree project_dependencies(const ConlluSentence& sentence, const TreeSettings& settings) {
  // Words count from 1; each is listed among its own dependents, at its place in the text.
  std::vector<std::vector<std::uint32_t>> head_and_dependents(sentence.tokens.size() + 1);
  for (std::uint32_t word = 1; word < head_and_dependents.size(); ++word) {
    head_and_dependents[sentence.tokens[word - 1].head].push_back(word);
    head_and_dependents[word].push_back(word);
  }

  Tree tree;
  std::vector<std::pair<std::uint32_t, std::size_t>> path{{0, 0}};
  while (true) {
    const auto [word, done] = path.back();
    const auto& members = head_and_dependents[word];
    const char* const label = word == 0 ? "" : phrase_label(sentence.tokens[word - 1].upos);
    if (word != 0 && done > 0 && members[done - 1] > word && !settings.flat)
      tree.add_node(label, 2, 0);
    if (done < members.size()) {
      ++path.back().second;
      if (members[done] == word) {
        add_preterminal(tree, sentence.tokens[word - 1]);
      } else {
        path.emplace_back(members[done], 0);
      }
      continue;
    }
    if (word == 0) return tree;
    const auto left = static_cast<std::size_t>(std::ranges::find(members, word) - members.begin());
    if (!settings.flat) {
      for (std::size_t k = 0; k < left; ++k) tree.add_node(label, 2, 1);
    } else if (members.size() > 1) {
      tree.add_node(label, members.size(), left);
    }
    path.pop_back();
  }
}

}  // namespace syntagma
