// The part of PhraseReader that reads dependencies, labelled by Universal Dependencies or by the
// Stanford and ClearNLP scheme.
#include <algorithm>

#include "corpus/relations.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/verbs/phrase_reader.hpp"
#include "verbs/phrase_grammar.hpp"

namespace syntagma {
namespace {

class DependencyTree {
  using enum TripleRelation;

 public:
  /// `keys` has one for each token, which is empty for a function word.
  DependencyTree(std::span<const ConlluToken> tokens, Phrase keys)
      : tokens_(tokens), keys_(std::move(keys)), children_(tokens.size()) {
    for (std::size_t word = 0; word < tokens.size(); ++word) {
      if (tokens[word].head > 0) children_[tokens[word].head - 1].push_back(word);
    }
  }

  PhraseNode node(std::size_t word) const {
    PhraseNode made{.key = keys_[word],
                    .is_clause = is_clause(word),
                    .is_name = tokens_[word].upos == Upos::propn};
    for (const std::size_t child : children_[word]) {
      if (made.is_clause && is_relative(word) && is_relative_word(child)) continue;
      const PhraseRole role = made.is_clause ? role_in_clause(word, child) : role_in_noun(child);
      PhraseNode dependent = node(role == PhraseRole::ellipsis ? *find(child, subject) : child);
      dependent.role = role;
      const bool is_argument = role == PhraseRole::subject || role == PhraseRole::object;
      if (is_argument || !is_absent_node(dependent))
        made.dependents.push_back(std::move(dependent));
    }
    return made;
  }

 private:
  TripleRelation relation(std::size_t word) const { return triple_relation(tokens_[word].deprel); }

  const std::size_t* find(std::size_t word, TripleRelation wanted) const {
    for (const std::size_t& child : children_[word]) {
      if (relation(child) == wanted) return &child;
    }
    return nullptr;
  }

  bool is_clause(std::size_t word) const {
    const ConlluToken& token = tokens_[word];
    return token.upos == Upos::verb && token.deprel != "amod" && token.deprel != "compound";
  }
  bool is_relative(std::size_t word) const {
    return relation(word) == relative_clause || relation(word) == noun_clause;
  }
  bool is_relative_word(std::size_t word) const {
    const std::string lemma = lower_case(tokens_[word].lemma);
    return tokens_[word].xpos == "WDT" || tokens_[word].xpos == "WP" || lemma == "that" ||
           lemma == "which" || lemma == "who" || lemma == "whom";
  }
  bool is_passive(std::size_t verb) const {
    return find(verb, passive_subject) || find(verb, passive_auxiliary) || find(verb, agent) ||
           (relation(verb) == noun_clause && tokens_[verb].xpos == "VBN");
  }
  /// Basic Universal Dependencies has no relation for an agent: it is an oblique with "by".
  bool has_by(std::size_t noun) const {
    return std::ranges::any_of(children_[noun], [&](std::size_t child) {
      return tokens_[child].deprel == "case" && lower_case(tokens_[child].lemma) == "by";
    });
  }

  PhraseRole role_in_clause(std::size_t verb, std::size_t child) const {
    const TripleRelation own = relation(child);
    if (own == subject || own == agent || (own == oblique && is_passive(verb) && has_by(child)))
      return PhraseRole::subject;
    if (own == object || own == passive_subject) return PhraseRole::object;
    if (own == conjunct && lower_case(tokens_[child].lemma) == "do" && find(child, subject) &&
        !find(child, object)) {
      return PhraseRole::ellipsis;
    }
    return is_clause(child) ? PhraseRole::conjunct : PhraseRole::modifier;
  }

  PhraseRole role_in_noun(std::size_t child) const {
    if (relation(child) == conjunct) return PhraseRole::conjunct;
    if (!is_clause(child) || !is_relative(child)) return PhraseRole::modifier;
    bool has_subject = false, has_object = false;
    for (const std::size_t argument : children_[child]) {
      const PhraseRole role = role_in_clause(child, argument);
      if (role != PhraseRole::subject && role != PhraseRole::object) continue;
      if (is_relative_word(argument))
        return role == PhraseRole::subject ? PhraseRole::subject_gap : PhraseRole::object_gap;
      (role == PhraseRole::subject ? has_subject : has_object) = true;
    }
    if (!has_object && (has_subject || is_passive(child))) return PhraseRole::object_gap;
    return has_subject ? PhraseRole::modifier : PhraseRole::subject_gap;
  }

  std::span<const ConlluToken> tokens_;
  Phrase keys_;
  std::vector<std::vector<std::size_t>> children_;
};

}  // namespace

void append_sentence(PhraseTree& text, PhraseTree sentence) {
  text.text.append(text.text.empty() || sentence.text.empty() ? "" : " ").append(sentence.text);
  if (is_absent_node(sentence.root)) return;
  const bool first = is_absent_node(text.root);
  if (first || (sentence.root.is_clause && !text.root.is_clause))
    std::swap(text.root, sentence.root);
  if (first) return;
  sentence.root.role = PhraseRole::conjunct;
  text.root.dependents.push_back(std::move(sentence.root));
}

PhraseTree PhraseReader::parse(const ConlluSentence& sentence, const Location& where) {
  PhraseTree tree;
  if (sentence.tokens.empty()) return tree;
  if (!sentence.has_heads)
    throw InputError(where, "the sentence has no heads", "give dependency parses");
  require_phrase_length(sentence.tokens.size(), where);
  Phrase keys;
  for (const ConlluToken& token : sentence.tokens) {
    tree.text.append(keys.empty() ? "" : " ").append(token.form);
    const char tag = coarse_tag(token.upos);
    std::string& key = keys.emplace_back(is_content_tag(tag) ? word_key(token.lemma, tag) : "");
    // A file without lemmas has the forms in their place.
    if (!key.empty() && token.lemma == token.form && token.upos != Upos::propn)
      key = key_as(key, tag);
  }
  const DependencyTree dependencies(sentence.tokens, std::move(keys));
  for (std::size_t word = 0; word < sentence.tokens.size(); ++word) {
    if (sentence.tokens[word].head > 0) continue;
    PhraseTree part;
    part.root = dependencies.node(word);
    if (part.root.dependents.empty()) part.root.is_clause = false;
    append_sentence(tree, std::move(part));
  }
  return tree;
}

}  // namespace syntagma
