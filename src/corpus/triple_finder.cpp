#include "syntagma/corpus/triple_finder.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "corpus/relations.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {

namespace {

/// How far a search follows clauses upward, or looks back for a relative word.
constexpr std::uint32_t kMaxReach = 100;

bool is_noun_token(const ConlluToken& token) {
  return (token.upos == Upos::noun) | (token.upos == Upos::propn);
}

bool is_relative_pronoun(const ConlluToken& token) {
  return token.xpos == "WDT" || token.xpos == "WP" || token.lemma == "that" ||
         token.lemma == "which" || token.lemma == "who" || token.lemma == "whom";
}

bool has_lemma_among(const ConlluToken& token, std::initializer_list<std::string_view> lemmas) {
  return std::ranges::count(lemmas, lower_case(token.lemma)) > 0;
}

/// In "she promised him to read", it is the subject who reads.
bool has_subject_control(const ConlluToken& verb) {
  return has_lemma_among(
      verb, {"promise", "vow", "swear", "pledge", "guarantee", "threaten", "offer", "versprechen",
             "drohen", "schwören", "beloven", "promettre", "jurer", "menacer", "prometer", "jurar",
             "promettere"});
}

/// After "by", these nouns tell when or how, and not who.
bool is_time_or_manner(const ConlluToken& noun) {
  return has_lemma_among(
      noun, {"monday",  "tuesday",   "wednesday", "thursday", "friday",   "saturday", "sunday",
             "january", "february",  "march",     "april",    "may",      "june",     "july",
             "august",  "september", "october",   "november", "december", "today",    "tomorrow",
             "noon",    "midnight",  "morning",   "evening",  "night",    "day",      "week",
             "month",   "year",      "century",   "time",     "end",      "deadline", "way",
             "means",   "hand",      "chance",    "accident", "mistake",  "default",  "percent",
             "%",       "mail",      "email",     "phone"});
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
  const auto may_matter = [&](Position word) {
    return may_be_triple_relation(tokens_[word].deprel);
  };
  for (const Position word : words_where(may_matter)) {
    Node& node = nodes_[word];
    node.relation = triple_relation(tokens_[word].deprel);
    if (node.head != kNone) nodes_[node.head].dependents |= 1U << static_cast<int>(node.relation);
  }
}

bool TripleFinder::has(Position word, Relation relation) const {
  return (nodes_[word].dependents >> static_cast<int>(relation) & 1) != 0;
}

bool TripleFinder::is_passive(Position verb) const {
  using enum TripleRelation;
  if (has(verb, subject) && has(verb, object)) return false;
  return has(verb, passive_subject) || has(verb, passive_auxiliary) || has(verb, agent);
}

// A passive with no auxiliary of its own: "a man bitten by dogs", "it was chased and bitten by
// dogs".
bool TripleFinder::is_passive_participle(Position verb) const {
  using enum TripleRelation;
  for (std::uint32_t step = 0; step < kMaxReach; ++step) {
    if (is_passive(verb)) return true;
    const std::string_view tag = tokens_[verb].xpos;
    if ((tag != "VBN" && tag != "VVN") || has(verb, subject) || has(verb, object)) break;
    for (Position c = nodes_[verb].first_child; c != kNone; c = nodes_[c].next_sibling) {
      if (tokens_[c].deprel == "aux") return false;
    }
    const Relation relation = nodes_[verb].relation;
    if (relation != conjunct) return relation == noun_clause || relation == adverbial_clause;
    if ((verb = nodes_[verb].head) == kNone) break;
  }
  return false;
}

// Basic Universal Dependencies has no relation for an agent: it is an oblique with "by".
void TripleFinder::add_agents(Position verb, Fillers& fillers) const {
  if (has(verb, Relation::agent)) return add_dependents(verb, Relation::agent, fillers);
  if (!has(verb, Relation::oblique)) return;
  for (Position noun = nodes_[verb].first_child; noun != kNone; noun = nodes_[noun].next_sibling) {
    if (nodes_[noun].relation != Relation::oblique) continue;
    for (Position c = nodes_[noun].first_child; c != kNone; c = nodes_[c].next_sibling) {
      if (tokens_[c].deprel != "case" || !has_lemma_among(tokens_[c], {"by"}) ||
          is_time_or_manner(tokens_[noun])) {
        continue;
      }
      add_nouns(is_relative_pronoun(tokens_[noun]) ? antecedent(verb) : noun, fillers);
      break;
    }
  }
}

bool TripleFinder::has_loose_particle(Position verb) const {
  if (!has(verb, Relation::particle)) return false;
  for (Position c = nodes_[verb].first_child; c != kNone; c = nodes_[c].next_sibling) {
    if (is_loose_particle(tokens_[c], tokens_[verb])) return true;
  }
  return false;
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
  using enum TripleRelation;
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
  using enum TripleRelation;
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
        if ((has(head, object) || has(head, indirect_object)) &&
            !has_subject_control(tokens_[head])) {
          return add_dependents(head, has(head, object) ? object : indirect_object, fillers);
        }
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
  if (is_passive(verb) || (has(verb, Relation::oblique) && is_passive_participle(verb))) {
    add_agents(verb, subjects_);
    if (!subjects_.empty()) add_surface_subjects(verb, objects_);
  } else {
    add_dependents(verb, Relation::object, objects_);
    if (has_object_gap(verb)) add_nouns(nodes_[verb].head, objects_);
    if (!objects_.empty()) add_surface_subjects(verb, subjects_);
  }
  const bool particle = !subjects_.empty() && has_loose_particle(verb);
  const auto is_own = [&](Position noun, Relation relation) {
    return nodes_[noun].head == verb && nodes_[noun].relation == relation;
  };
  for (const Position subject : subjects_) {
    for (const Position object : objects_) {
      const bool plain = is_own(subject, Relation::subject) && is_own(object, Relation::object);
      if (subject != object) found_.push_back({subject, verb, object, plain, particle});
    }
  }
}

void TripleFinder::link() {
  const auto size = static_cast<Position>(tokens_.size());
  nodes_.assign(size, {});
  for (Position word = size; word-- > 0;) {
    if (tokens_[word].head == 0) continue;
    Node& node = nodes_[word];
    node.head = tokens_[word].head - 1;
    node.next_sibling = std::exchange(nodes_[node.head].first_child, word);
  }
}

std::span<const FoundTriple> TripleFinder::find(const ConlluSentence& sentence) {
  found_.clear();
  if (!sentence.has_heads) return found_;
  tokens_ = sentence.tokens;
  link();
  classify();
  const auto may_have_triple = [&](Position word) {
    using enum TripleRelation;
    const int clues = static_cast<int>(has(word, object)) + static_cast<int>(has(word, agent)) +
                      static_cast<int>(has(word, oblique)) +
                      static_cast<int>(nodes_[word].relation == relative_clause);
    return static_cast<int>(tokens_[word].upos == Upos::verb) * clues > 0;
  };
  for (const Position verb : words_where(may_have_triple)) find_for(verb);
  return found_;
}

std::span<const FoundTriple> TripleFinder::find_plain(const ConlluSentence& sentence) {
  // Only in a long sentence can conjuncts crowd out a verb's own nouns.
  if (sentence.tokens.size() > kMaxFillers) {
    find(sentence);
    std::erase_if(found_, [](const FoundTriple& t) { return !t.plain; });
    return found_;
  }
  found_.clear();
  if (!sentence.has_heads) return found_;
  tokens_ = sentence.tokens;
  const auto may_be_argument = [&](Position word) {
    const std::string_view relation = tokens_[word].deprel;
    const char first = relation.empty() ? '_' : relation[0];
    return is_noun_token(tokens_[word]) & ((first == 'n') | (first == 'o') | (first == 'd'));
  };
  subjects_.clear();
  objects_.clear();
  for (const Position word : words_where(may_be_argument)) {
    const Position head = tokens_[word].head;
    if (head == 0 || tokens_[head - 1].upos != Upos::verb) continue;
    const Relation relation = triple_relation(tokens_[word].deprel);
    if (relation == Relation::subject) subjects_.push_back(word);
    if (relation == Relation::object) objects_.push_back(word);
  }
  for (const Position subject : subjects_) {
    for (const Position object : objects_) {
      if (tokens_[subject].head != tokens_[object].head) continue;
      const Position verb = tokens_[subject].head - 1;
      const bool particle = std::ranges::any_of(tokens_, [&](const ConlluToken& word) {
        return word.head == verb + 1 && is_loose_particle(word, tokens_[verb]);
      });
      found_.push_back({subject, verb, object, true, particle});
    }
  }
  std::ranges::sort(found_, {},
                    [](const FoundTriple& t) { return std::tuple(t.verb, t.subject, t.object); });
  return found_;
}

}  // namespace syntagma
