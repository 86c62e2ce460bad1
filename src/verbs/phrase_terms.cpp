#include "verbs/phrase_terms.hpp"

#include <algorithm>

#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

class TermBuilder {
  using Kind = Term::Kind;
  using enum PhraseRole;

 public:
  explicit TermBuilder(const Composer& composer)
      : composer_(composer),
        needs_verbs_(!trained_models(composer.join, composer.settings).empty()) {}

  PhraseTerms build(std::span<const PhraseTree> phrases) && {
    if (composer_.more_words) {
      for (const PhraseTree& phrase : phrases) list_unknown(phrase.root);
      if (more_keys_.size() > 0) made_.more_words = composer_.more_words(more_keys_.strings());
    }
    made_.terms.reserve(2 * phrases.size());
    for (const PhraseTree& phrase : phrases) add_phrase(phrase.root);
    return std::move(made_);
  }

 private:
  /// A failure: a word that cannot be done without has no vector.
  static constexpr TermId kFailed = kNoTerm - 1;
  static bool is_term(TermId id) { return id < kFailed; }

  void list_unknown(const PhraseNode& node) {
    if (!node.key.empty() && !find_word(*composer_.words, node.key)) more_keys_.intern(node.key);
    for (const PhraseNode& dependent : node.dependents) list_unknown(dependent);
  }

  std::span<const float> vector_of(const std::string& key) const {
    if (const auto row = find_word(*composer_.words, key))
      return composer_.words->vectors.row(*row);
    const auto row = more_keys_.find(key);
    if (!row) return {};
    const auto vector = made_.more_words.row(*row);
    return dot(vector, vector) > 0 ? vector : std::span<const float>();
  }

  TermId miss(const std::string& key) {
    made_.missing.emplace_back(made_.covered.size(), key);
    return kFailed;
  }

  void add_phrase(const PhraseNode& root) {
    const std::size_t missed = made_.missing.size();
    coverage_ = Coverage::whole;
    std::vector<Term>& clauses = main_clauses_;
    clauses.clear();
    const TermId noun = root.is_clause ? kNoTerm : noun_term(root);
    const bool made = root.is_clause ? add_clauses(root, {}, true, clauses) : is_term(noun);
    const bool whole = made_.missing.size() == missed;
    if (!made || (!whole && !composer_.settings.skip_unknown)) {
      coverage_ = Coverage::none;
      clauses.clear();
    } else if (!whole && coverage_ == Coverage::whole) {
      coverage_ = Coverage::words_left_out;
    }
    for (const Term& clause : clauses)
      made_.clauses.push_back({clause, static_cast<std::uint32_t>(made_.covered.size())});
    made_.nouns.push_back(coverage_ == Coverage::none ? kNoTerm : noun);
    made_.clause_counts.push_back(static_cast<std::uint32_t>(clauses.size()));
    made_.covered.push_back(coverage_);
  }

  TermId add(Term term) {
    for (const TermId part : {term.first, term.second}) {
      if (is_term(part)) term.level = std::max(term.level, made_.terms[part].level + 1);
    }
    term.level = std::max(term.level, term.kind == Kind::word ? 0U : 1U);
    made_.terms.push_back(term);
    return static_cast<TermId>(made_.terms.size() - 1);
  }

  /// Of the members that are terms; one alone stands for itself.
  TermId combine(Kind kind, std::vector<TermId> members) {
    std::erase_if(members, [](TermId id) { return !is_term(id); });
    if (members.size() < 2) return members.empty() ? kNoTerm : members[0];
    Term term{.kind = kind, .first = static_cast<TermId>(made_.members.size())};
    for (const TermId id : members) {
      term.level = std::max(term.level, made_.terms[id].level + 1);
      made_.members.push_back(id);
    }
    term.second = static_cast<TermId>(made_.members.size());
    made_.terms.push_back(term);
    return static_cast<TermId>(made_.terms.size() - 1);
  }

  std::uint32_t functor_of(const std::string& key) {
    const std::uint32_t id = functor_keys_.intern(key);
    if (id < made_.functors.size()) return id;
    const bool trained =
        needs_verbs_ && key.ends_with("::v") &&
        (composer_.verb_keys ? composer_.verb_keys->find(key).has_value() : !!composer_.verbs(key));
    made_.functors.push_back({key, vector_of(key), trained, composer_.intransitives.has(key)});
    return id;
  }

  /// The node in the words' space; kNoTerm if it has only function words.
  TermId noun_term(const PhraseNode& node) {
    if (node.is_clause) return inner_clauses(node, {});
    TermId head = kNoTerm;
    if (!node.key.empty()) {
      const auto vector = vector_of(node.key);
      head = vector.empty() ? miss(node.key) : add({.vector = vector.data()});
      if (head == kFailed && node.is_name) head = kNoTerm;
    }
    if (node.dependents.empty()) return head;

    const bool failed = head == kFailed;
    std::vector<TermId> modifiers, conjuncts{kNoTerm};
    std::vector<std::uint32_t> adjectives;
    for (const PhraseNode& dependent : node.dependents) {
      if (dependent.role == subject_gap || dependent.role == object_gap) continue;
      if (dependent.role != modifier) {
        conjuncts.push_back(noun_term(dependent));
      } else if (is_term(head) && dependent.dependents.empty() &&
                 composer_.adjectives.has(dependent.key) && !vector_of(dependent.key).empty()) {
        adjectives.push_back(functor_of(dependent.key));
      } else {
        modifiers.push_back(noun_term(dependent));
      }
    }
    for (std::size_t i = adjectives.size(); i-- > 0;)
      head = add({.kind = Kind::adjective, .functor = adjectives[i], .first = head});
    modifiers.push_back(head);
    head = combine(Kind::modified, std::move(modifiers));
    for (const PhraseNode& dependent : node.dependents) {
      if (dependent.role != subject_gap && dependent.role != object_gap) continue;
      const TermId described = inner_clauses(dependent, {head, dependent.role});
      if (is_term(described)) head = described;
    }
    conjuncts[0] = head;
    return failed ? kFailed : combine(Kind::coordination, std::move(conjuncts));
  }

  /// An argument that a clause gets from outside.
  struct Given {
    TermId term = kNoTerm;
    PhraseRole as = subject;  ///< or a gap, if the clause describes it
  };

  /// A clause within a noun phrase, with those conjoined to it.
  TermId inner_clauses(const PhraseNode& node, Given given) {
    std::vector<Term> clauses;
    if (!add_clauses(node, given, false, clauses)) return kFailed;
    std::vector<TermId> ids;
    for (const Term& clause : clauses) {
      TermId id = add(clause);
      if (given.as != subject && ids.empty()) {
        const Kind gap = given.as == subject_gap ? Kind::subject_gap : Kind::object_gap;
        id = add({.kind = gap, .functor = clause.functor, .first = id});
      }
      ids.push_back(id);
    }
    return combine(Kind::coordination, std::move(ids));
  }

  /// The node's own clause, then those conjoined to it. False if its own cannot be composed.
  bool add_clauses(const PhraseNode& node, Given given, bool is_main, std::vector<Term>& clauses) {
    Term clause{.kind = Kind::clause, .functor = functor_of(node.key)};
    bool has_subject = false, has_object = given.as == object_gap;
    (has_object ? clause.second : clause.first) = given.term;
    std::vector<TermId> others;
    for (const PhraseNode& dependent : node.dependents) {
      if (dependent.role == subject && given.as != subject_gap && !has_subject) {
        has_subject = true;
        clause.first = noun_term(dependent);
      } else if (dependent.role == object && !has_object) {
        has_object = true;
        clause.second = noun_term(dependent);
      } else if (dependent.role != ellipsis &&
                 !(dependent.role == conjunct && dependent.is_clause)) {
        others.push_back(noun_term(dependent));
      }
    }
    const TermId own_subject = clause.first;
    const bool has_nouns = clause.first != kFailed && clause.second != kFailed;
    if (!others.empty()) {
      TermId& host = has_object || clause.first == kNoTerm ? clause.second : clause.first;
      others.push_back(host);
      host = combine(Kind::modified, std::move(others));
    }
    if (!has_object && clause.second == kNoTerm && clause.first != kNoTerm &&
        made_.functors[clause.functor].intransitive) {
      clause.kind = Kind::intransitive;
    }
    if (!can_apply(clause, is_main) || !has_nouns) return false;
    clauses.push_back(clause);

    for (const PhraseNode& dependent : node.dependents) {
      if (dependent.role == conjunct && dependent.is_clause) {
        add_clauses(dependent, {own_subject}, is_main, clauses);
      } else if (dependent.role == ellipsis) {
        clause.first = noun_term(dependent);
        if (clause.first == kNoTerm) clause.kind = Kind::clause;
        if (clause.first != kFailed) clauses.push_back(clause);
      }
    }
    return true;
  }

  /// Whether every model has what it needs of the verb, or may back off.
  bool can_apply(const Term& clause, bool is_main) {
    Functor& verb = made_.functors[clause.functor];
    const bool has_vector = !verb.vector.empty(), may_back_off = composer_.settings.backoff > 0;
    const bool by_matrix = clause.kind == Kind::intransitive;
    bool possible = verb.trained || !is_main || composer_.settings.plausibility == 0 || by_matrix ||
                    may_back_off;
    for (const ModelShare& share : composer_.join.shares()) {
      const VerbModel& model = *share.model;
      if (model.has(kEncodes) ||
          (by_matrix && model.has(kFitsTargets) && (is_main || composer_.is_wordwise(model)))) {
        continue;
      }
      if (!is_main && !composer_.is_wordwise(model)) {
        possible &= has_vector;
      } else if (model.fit == nullptr || verb.trained) {
        possible &= has_vector || !model.has(kNeedsVector);
      } else if (!has_vector || (is_main && !may_back_off)) {
        possible = false;
      } else if (composer_.is_wordwise(model)) {
        coverage_ = std::max(coverage_, Coverage::addition);
      } else {
        possible &= find_nearest(verb);
        coverage_ = std::max(coverage_, Coverage::nearest_verbs);
      }
    }
    if (!possible) miss(verb.key);
    return possible;
  }

  bool find_nearest(Functor& verb) {
    if (!verb.nearest.empty() || !composer_.verb_keys) return !verb.nearest.empty();
    const StringIndex& trained = *composer_.verb_keys;
    if (trained_vectors_.empty()) {
      for (std::uint32_t v = 0; v < trained.size(); ++v)
        trained_vectors_.push_back(vector_of(std::string(trained[v])));
    }
    std::vector<std::pair<double, std::uint32_t>> ranked;
    for (std::uint32_t v = 0; v < trained.size(); ++v) {
      if (!trained_vectors_[v].empty())
        ranked.emplace_back(-cosine(verb.vector, trained_vectors_[v]), v);
    }
    std::vector<std::pair<double, std::uint32_t>> best(
        std::min(ranked.size(), composer_.settings.backoff));
    std::partial_sort_copy(ranked.begin(), ranked.end(), best.begin(), best.end());
    for (const auto& near : best) verb.nearest.emplace_back(trained[near.second]);
    return !verb.nearest.empty();
  }

  const Composer& composer_;
  bool needs_verbs_;
  PhraseTerms made_;
  StringIndex functor_keys_, more_keys_;
  std::vector<std::span<const float>> trained_vectors_;
  std::vector<Term> main_clauses_;
  Coverage coverage_ = Coverage::whole;  ///< of the present phrase
};

}  // namespace

PhraseTerms terms_of(std::span<const PhraseTree> phrases, const Composer& composer) {
  return TermBuilder(composer).build(phrases);
}

}  // namespace syntagma
