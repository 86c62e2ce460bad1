#include "verbs/phrase_grammar.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/corpus/word.hpp"

namespace syntagma {
namespace {

void attach_as(PhraseRole role, PhraseNode dependent, PhraseNode& head) {
  dependent.role = role;
  head.dependents.push_back(std::move(dependent));
}

class PhraseGrammar {
  using enum WordClass;

 public:
  explicit PhraseGrammar(std::span<const ClassedWord> words) : words_(words) {}

  PhraseNode sentence() {
    PhraseNode root;
    while (peek() != end) {
      const std::size_t start = at_;
      PhraseNode next = clause();
      if (at_ == start) {
        ++at_;
      } else if (is_absent_node(root)) {
        root = std::move(next);
      } else {
        const bool elided = next.role == PhraseRole::ellipsis;
        attach_as(elided ? PhraseRole::ellipsis : PhraseRole::conjunct, std::move(next), root);
      }
    }
    if (words_.size() == 1) root.is_clause = false;
    return root;
  }

 private:
  /// Where a noun phrase stands decides what ends it.
  enum class Place { subject, object, relative_object };

  WordClass peek(std::size_t ahead = 0) const {
    return at_ + ahead < words_.size() ? words_[at_ + ahead].kind : end;
  }
  bool take(WordClass kind) {
    const bool found = peek() == kind;
    at_ += found ? 1 : 0;
    return found;
  }
  static bool is_content(WordClass kind) { return kind == noun || kind == adjective; }
  static bool is_verbal(WordClass kind) {
    return kind == verb || kind == auxiliary || kind == passive;
  }
  bool at_verb() const {
    std::size_t ahead = 0;
    while (peek(ahead) == adverb || (is_verbal(peek(ahead)) && peek(ahead) != verb)) ++ahead;
    return peek(ahead) == verb;
  }
  bool at_noun() const {
    return !at_verb() &&
           (is_content(peek()) || peek() == adverb || peek() == determiner || peek() == pronoun);
  }
  /// Whether the words after a conjunction are a clause.
  bool clause_follows() const {
    for (std::size_t ahead = 1;; ++ahead) {
      const WordClass kind = peek(ahead);
      if (kind == verb || kind == does_too) return true;
      if (kind == end || kind == conjunction || kind == relative) return false;
    }
  }

  PhraseNode clause() {
    const bool has_subject = at_noun();
    PhraseNode subject = has_subject ? nouns(Place::subject) : PhraseNode();
    if (take(does_too)) {
      subject.role = PhraseRole::ellipsis;
      return subject;
    }
    return at_verb() ? predicate(has_subject ? &subject : nullptr, Place::object) : subject;
  }

  /// In a passive, the node's role is object_gap if it was given no subject.
  PhraseNode predicate(PhraseNode* subject, Place place) {
    PhraseNode node{.is_clause = true};
    bool is_passive = false;
    for (; peek() != verb; ++at_) {
      is_passive |= peek() == passive;
      if (peek() == adverb) node.dependents.push_back({words_[at_].key});
    }
    node.key = words_[at_++].key;
    node.role = is_passive ? PhraseRole::object_gap : PhraseRole::subject_gap;
    if (subject != nullptr)
      attach_as(is_passive ? PhraseRole::object : PhraseRole::subject, std::move(*subject), node);
    for (bool has_object = is_passive;;) {
      if (peek() == adverb && !is_content(peek(1))) {
        node.dependents.push_back({words_[at_++].key});
      } else if (at_noun() || (peek() == verb && place == Place::object)) {
        attach_as(has_object ? PhraseRole::modifier : PhraseRole::object, nouns(place), node);
        has_object = true;
      } else if (peek() == preposition || peek() == by) {
        const bool agent = words_[at_++].kind == by && is_passive;
        attach_as(agent ? PhraseRole::subject : PhraseRole::modifier, nouns(place), node);
      } else {
        return node;
      }
    }
  }

  PhraseNode nouns(Place place) {
    PhraseNode first = noun_phrase(place);
    while (peek() == conjunction && peek(1) != end && !is_verbal(peek(1)) &&
           (place == Place::subject || !clause_follows())) {
      ++at_;
      attach_as(PhraseRole::conjunct, noun_phrase(place), first);
    }
    return first;
  }

  PhraseNode noun_phrase(Place place) {
    PhraseNode node;
    while (take(determiner)) continue;
    if (!take(pronoun)) {
      // After the main verb, another is a mere word.
      while (is_content(peek()) || (peek() == adverb && is_content(peek(1))) ||
             (peek() == verb && place == Place::object) || (peek() == adverb && node.key.empty())) {
        if (!node.key.empty()) node.dependents.push_back({std::move(node.key)});
        node.key = words_[at_++].key;
      }
    }
    const Place inner = place == Place::object ? place : Place::relative_object;
    while (true) {
      if (place == Place::subject && (take(preposition) || take(by))) {
        node.dependents.push_back(noun_phrase(place));
      } else if (take(relative)) {
        const bool has_subject = at_noun();
        PhraseNode subject = has_subject ? nouns(Place::subject) : PhraseNode();
        if (!at_verb()) {
          node.dependents.push_back(std::move(subject));
          continue;
        }
        node.dependents.push_back(predicate(has_subject ? &subject : nullptr, inner));
        if (has_subject) node.dependents.back().role = PhraseRole::object_gap;
      } else {
        return node;
      }
    }
  }

  std::span<const ClassedWord> words_;
  std::size_t at_ = 0;
};

}  // namespace

PhraseNode tree_of_words(std::span<const ClassedWord> words) {
  return PhraseGrammar(words).sentence();
}

void require_phrase_length(std::size_t words, const Location& where) {
  if (words <= kMaxPhraseWords) return;
  throw InputError(where,
                   fmt::format("a phrase has {} words, and may have {}", words, kMaxPhraseWords),
                   "split it into sentences");
}

PhraseTree::PhraseTree(const Phrase& keys) {
  using enum WordClass;
  require_phrase_length(keys.size());
  std::vector<ClassedWord> words;
  words.reserve(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto [lemma, tag] = split_key(keys[i]);
    if (i > 0) text += ' ';
    text += lemma;
    const bool inside = i > 0 && i + 1 < keys.size();
    if (inside && keys[i] == "and") {
      words.push_back({conjunction});
    } else if (inside && keys[i] == "that") {
      words.push_back({relative});
    } else if (inside && keys[i] == "does" && keys[i + 1] == "too") {
      words.push_back({does_too});
      text.append(" ").append(keys[++i]);
    } else {
      words.push_back({tag == 'v' ? verb : noun, keys[i]});
    }
  }
  root = tree_of_words(words);
}

}  // namespace syntagma
