#include "syntagma/corpus/triple_finder.hpp"

#include <array>

namespace syntagma {

enum class TripleFinder::Relation : std::uint8_t {
  other,
  subject,
  passive_subject,
  clausal_subject,
  object,
  agent,  // the noun itself, or in ClearNLP the word "by" above it
  preposition_object,
  passive_auxiliary,
  marker,  // "to", "that", or an auxiliary
  conjunct,
  relative_clause,
  noun_clause,
  adverbial_clause,
  open_complement,
  closed_complement
};

namespace {

/// How far a search follows clauses upward, or looks back for a relative word.
constexpr std::uint32_t kMaxReach = 100;

bool is_noun_token(const ConlluToken& token) {
  return token.upos == Upos::noun || token.upos == Upos::propn;
}

bool is_relative_pronoun(const ConlluToken& token) {
  return token.xpos == "WDT" || token.xpos == "WP" || token.lemma == "that" ||
         token.lemma == "which" || token.lemma == "who" || token.lemma == "whom";
}

}  // namespace

// Written without a branch, since the CPU cannot predict which words pass the test.
template <class Test>
std::span<const TripleFinder::Position> TripleFinder::words_where(const Test& test) {
  if (listed_.size() < tokens_.size()) listed_.resize(tokens_.size());
  std::size_t size = 0;
  for (Position word = 0; word < tokens_.size(); ++word) {
    listed_[size] = word;
    size += static_cast<std::size_t>(test(word));
  }
  return std::span(listed_).first(size);
}

void TripleFinder::classify() {
  using enum Relation;
  using Named = std::pair<std::string_view, Relation>;
  static constexpr Named kRelations[] = {{"nsubj", subject},
                                         {"nsubj:pass", passive_subject},
                                         {"nsubjpass", passive_subject},
                                         {"csubj", clausal_subject},
                                         {"csubj:pass", clausal_subject},
                                         {"csubjpass", clausal_subject},
                                         {"obj", object},
                                         {"dobj", object},
                                         {"obl:agent", agent},
                                         {"nmod:agent", agent},
                                         {"agent", agent},
                                         {"pobj", preposition_object},
                                         {"aux:pass", passive_auxiliary},
                                         {"auxpass", passive_auxiliary},
                                         {"mark", marker},
                                         {"aux", marker},
                                         {"conj", conjunct},
                                         {"acl:relcl", relative_clause},
                                         {"relcl", relative_clause},
                                         {"rcmod", relative_clause},
                                         {"acl", noun_clause},
                                         {"partmod", noun_clause},
                                         {"vmod", noun_clause},
                                         {"advcl", adverbial_clause},
                                         {"xcomp", open_complement},
                                         {"ccomp", closed_complement}};
  // A perfect hash of a name's first letter, last letter and length.
  static constexpr auto slot_of = [](std::string_view name) {
    const auto letter = [](char c) { return static_cast<std::size_t>(c & 31); };
    return (letter(name.front()) * 32 + letter(name.back())) * 8 + name.size() % 8;
  };
  static constexpr auto kEntries = [] {
    std::array<std::uint8_t, 8192> entries{};
    for (std::uint8_t i = 0; const Named& named : kRelations) {
      if (std::exchange(entries[slot_of(named.first)], ++i) != 0)
        throw std::logic_error("shared slot");
    }
    return entries;
  }();
  const auto entry_of = [&](Position word) {
    const std::string_view deprel = tokens_[word].deprel;
    return deprel.empty() ? 0 : kEntries[slot_of(deprel)];
  };
  for (const Position word : words_where([&](Position word) { return entry_of(word) > 0; })) {
    const auto& [name, relation] = kRelations[entry_of(word) - 1];
    if (name != tokens_[word].deprel) continue;
    Node& node = nodes_[word];
    node.relation = relation;
    if (node.head == kNone) continue;
    nodes_[node.head].dependents |= static_cast<std::uint16_t>(1 << static_cast<int>(relation));
  }
}

bool TripleFinder::has(Position word, Relation relation) const {
  return (nodes_[word].dependents >> static_cast<int>(relation) & 1) != 0;
}

bool TripleFinder::is_passive(Position verb) const {
  using enum Relation;
  if (has(verb, subject) && has(verb, object)) return false;
  return has(verb, passive_subject) || has(verb, passive_auxiliary) || has(verb, agent);
}

// The noun that the verb's relative clause describes.
TripleFinder::Position TripleFinder::antecedent(Position verb) const {
  for (std::uint32_t step = 0; step < kMaxReach && nodes_[verb].head != kNone; ++step) {
    if (nodes_[verb].relation == Relation::relative_clause) return nodes_[verb].head;
    if (nodes_[verb].relation != Relation::conjunct) break;
    verb = nodes_[verb].head;
  }
  return kNone;
}

// "The book John wrote", but not "the town where John wrote" or "the house John lives in".
bool TripleFinder::has_object_gap(Position verb) const {
  using enum Relation;
  const Position noun = nodes_[verb].head;
  if (nodes_[verb].relation != relative_clause || noun > verb || verb - noun > kMaxReach ||
      !has(verb, subject) || has(verb, object) || has(verb, open_complement) ||
      has(verb, closed_complement)) {
    return false;
  }
  for (Position word = noun + 1; word < verb; ++word) {
    const ConlluToken& token = tokens_[word];
    const bool complementizer = nodes_[word].relation == marker && token.lemma == "that";
    if (!complementizer && (is_relative_pronoun(token) || token.xpos.starts_with('W') ||
                            token.lemma.starts_with("whe") || token.lemma == "whose")) {
      return false;
    }
  }
  for (Position c = nodes_[verb].first_child; c != kNone; c = nodes_[c].next_sibling) {
    if (tokens_[c].upos == Upos::adp && nodes_[c].first_child == kNone) return false;
  }
  return true;
}

// A noun and the nouns conjoined to it, which ClearNLP chains and UD hangs from the first.
void TripleFinder::add_nouns(Position word, Fillers& fillers) const {
  if (word == kNone || fillers.size() >= kMaxFillers || !is_noun_token(tokens_[word])) return;
  fillers.push_back(word);
  for (Position c = nodes_[word].first_child; c != kNone; c = nodes_[c].next_sibling) {
    if (nodes_[c].relation == Relation::conjunct) add_nouns(c, fillers);
  }
}

void TripleFinder::add_dependents(Position word, Relation relation, Fillers& fillers) const {
  if (!has(word, relation)) return;
  for (Position c = nodes_[word].first_child; c != kNone; c = nodes_[c].next_sibling) {
    if (nodes_[c].relation != relation) continue;
    if (is_noun_token(tokens_[c])) {
      add_nouns(c, fillers);
    } else if (relation == Relation::agent && has(c, Relation::preposition_object)) {
      add_dependents(c, Relation::preposition_object, fillers);
    } else if (is_relative_pronoun(tokens_[c])) {
      add_nouns(antecedent(word), fillers);
    }
  }
}

// Climbs through clauses that have no subject of their own.
void TripleFinder::add_surface_subjects(Position verb, Fillers& fillers) const {
  using enum Relation;
  for (std::uint32_t step = 0; step < kMaxReach; ++step) {
    if (has(verb, subject) || has(verb, passive_subject) || has(verb, clausal_subject)) {
      add_dependents(verb, subject, fillers);
      if (!has(verb, subject)) add_dependents(verb, passive_subject, fillers);
      return;
    }
    const Position head = nodes_[verb].head;
    if (head == kNone) return;
    switch (nodes_[verb].relation) {
      case noun_clause:  // "a law banning cars", but not "a plan to ban cars"
        if (!has(verb, marker)) add_nouns(head, fillers);
        return;
      case relative_clause:
        return add_nouns(head, fillers);
      case open_complement:  // "the court forced the firm to pay fines"
        if (has(head, object)) return add_dependents(head, object, fillers);
        break;
      case conjunct:
      case adverbial_clause:
        break;
      default:
        return;
    }
    verb = head;
  }
}

void TripleFinder::find_for(Position verb) {
  subjects_.clear();
  objects_.clear();
  if (is_passive(verb)) {
    add_dependents(verb, Relation::agent, subjects_);
    if (!subjects_.empty()) add_surface_subjects(verb, objects_);
  } else {
    add_dependents(verb, Relation::object, objects_);
    if (has_object_gap(verb)) add_nouns(nodes_[verb].head, objects_);
    if (!objects_.empty()) add_surface_subjects(verb, subjects_);
  }
  const auto is_own = [&](Position noun, Relation relation) {
    return nodes_[noun].head == verb && nodes_[noun].relation == relation;
  };
  for (const Position subject : subjects_) {
    for (const Position object : objects_) {
      const bool plain = is_own(subject, Relation::subject) && is_own(object, Relation::object);
      if (subject != object) found_.push_back({subject, verb, object, plain});
    }
  }
}

std::span<const FoundTriple> TripleFinder::find(const ConlluSentence& sentence) {
  found_.clear();
  if (!sentence.has_heads) return found_;
  tokens_ = sentence.tokens;
  const auto size = static_cast<Position>(tokens_.size());
  nodes_.assign(size, {});
  for (Position word = size; word-- > 0;) {
    if (tokens_[word].head == 0) continue;
    Node& node = nodes_[word];
    node.head = tokens_[word].head - 1;
    node.next_sibling = std::exchange(nodes_[node.head].first_child, word);
  }
  classify();
  const auto may_have_triple = [&](Position word) {
    using enum Relation;
    const int clues = static_cast<int>(has(word, object)) + static_cast<int>(has(word, agent)) +
                      static_cast<int>(nodes_[word].relation == relative_clause);
    return static_cast<int>(tokens_[word].upos == Upos::verb) * clues > 0;
  };
  for (const Position verb : words_where(may_have_triple)) find_for(verb);
  return found_;
}

}  // namespace syntagma
